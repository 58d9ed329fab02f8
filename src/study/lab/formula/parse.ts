/** Reads a formula's text. It is data from a user: nothing in it is ever evaluated as code. */
import { codedError } from '../../../errors.js'
import { assertOptions, badOption } from '../../../options.js'
import { typeName } from '../../../runtime/bytes.js'
import { curveForms } from '../curves/record.js'
import type { CurveForm } from '../curves/types.js'
import { sortAssumptions } from './assumptions.js'
import { Builder, type Operand, type Scope } from './builder.js'
import { nameAt } from './expression.js'
import { faultAt, quoted, start } from './faults.js'
import { type Heading, type Lines, readLines } from './lines.js'
import { ownSystem } from './own-system.js'
import { costOf } from './program.js'
import { getSystem, systemNames } from './systems.js'
import type { Formula, FormulaOperation, Statement, System } from './types.js'

/** What a bare text leaves out. Each may stand in the text instead, as a line of its own. */
export interface FormulaOptions {
  readonly form?: string | undefined
  readonly system?: string | undefined
  readonly operation?: string | undefined
}

/** The numbers of the points that each operation reads and sets. */
export const pointsOf: Readonly<
  Record<
    FormulaOperation,
    { readonly inputs: readonly number[]; readonly outputs: readonly number[] }
  >
> = {
  add: { inputs: [1, 2], outputs: [3] },
  double: { inputs: [1], outputs: [3] },
  triple: { inputs: [1], outputs: [3] },
  'differential-add': { inputs: [1, 2, 3], outputs: [5] },
  'ladder-step': { inputs: [1, 2, 3], outputs: [4, 5] },
}

/** The name of a formula whose text gives none. */
export const unnamed = 'formula'

/** The words of the Explicit-Formulas Database, and of papers. */
const synonyms = new Map(
  Object.entries({
    shortw: 'weierstrass',
    montgom: 'montgomery',
    twisted: 'edwards',
    'twisted-edwards': 'edwards',
    modified: 'modified-jacobian',
    lopezdahab: 'lopez-dahab',
    'lópez-dahab': 'lopez-dahab',
    addition: 'add',
    doubling: 'double',
    tripling: 'triple',
    diffadd: 'differential-add',
    ladder: 'ladder-step',
  }),
)

function plainWord(text: string): string {
  const word = text
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/[\s\p{Pd}−]+/gu, '-')
  return synonyms.get(word) ?? word
}

/** The choice that the text or an option makes. With no `choices`, any name will do. */
function choose<Name extends string>(
  what: keyof FormulaOptions,
  { headings }: Lines,
  options: FormulaOptions,
  choices?: readonly Name[],
): Name {
  const [heading, option] = [headings[what], options[what]]
  const wanted = choices ? `one of ${choices.join(', ')}` : 'a name'
  const fits = (word: string) => choices?.includes(word as Name) ?? isName(word)
  if (option !== undefined && (typeof option !== 'string' || !fits(plainWord(option)))) {
    throw badOption(what, wanted, option)
  }
  if (!heading) {
    if (option !== undefined) return plainWord(option) as Name
    throw faultAt(
      start,
      `The ${what} is not given. Add a line "${what} …" or that option, with ${wanted}.`,
    )
  }
  const word = plainWord(heading.text)
  if (!fits(word)) {
    const own = what === 'system' && choices ? ' Another needs map lines.' : ''
    const reason = `The ${what} must be ${wanted}, not ${quoted(heading.text)}.${own}`
    throw faultAt(heading, reason, 'unknown-name')
  }
  if (option === undefined || plainWord(option) === word) return word as Name
  throw faultAt(heading, `The text gives the ${what} as ${word}, and the option as ${option}.`)
}

const isName = (text: string) => /^[^\p{Cc}]{1,100}$/u.test(text)

function nameOf(heading: Heading | undefined): string {
  if (!heading || isName(heading.text)) return heading?.text ?? unnamed
  throw faultAt(heading, 'A name has at most 100 characters, and no control characters.')
}

function systemOf(lines: Lines, options: FormulaOptions, form: CurveForm): System {
  const builtIn = systemNames(form)
  const [firstMap] = lines.maps
  if (!firstMap) return getSystem(form, choose('system', lines, options, builtIn))
  const name = choose('system', lines, options)
  if (!builtIn.includes(name)) return ownSystem(name, form, lines.maps)
  throw faultAt(firstMap, `The system ${name} is built in. Give yours another name, or no maps.`)
}

/** The names under which the text may set each output. */
function outputNames(system: System, operation: FormulaOperation): Map<string, string[]> {
  const names = new Map<string, string[]>()
  for (const point of pointsOf[operation].outputs) {
    const numbers = operation === 'differential-add' ? [point, 4] : [point]
    for (const variable of system.variables) {
      const spellings = system.denominator ? [variable] : [variable, variable.toLowerCase()]
      const all = numbers.flatMap((number) => spellings.map((each) => each + number))
      names.set(variable + point, all)
    }
  }
  return names
}

/** Where a text has a formula twice, in `compute` lines and in three-operand code, the latter. */
function oneForm(all: Lines['statements'], outputs: Map<string, string[]>): Statement[] {
  const forms = [false, true].map((flag) => all.filter(({ hasCompute }) => hasCompute === flag))
  const isWhole = (statements: Statement[]) =>
    [...outputs.values()].every((names) => statements.some(({ target }) => names.includes(target)))
  return forms.every(isWhole) ? (forms[0] as Statement[]) : all
}

function outputsIn(scope: Scope, outputs: Map<string, string[]>, statements: Statement[]) {
  return [...outputs].map(([output, names]) => {
    const name = names.find((each) => scope.has(each))
    if (name) return [output, scope.get(name) as Operand] as const
    const reason = `The output ${output} is never set. The outputs are ${[...outputs.keys()].join(', ')}.`
    throw faultAt(statements.at(-1) ?? start, reason, 'missing-output')
  })
}

const parsed = new WeakSet<object>()

export const isFormula = (value: unknown): value is Formula => parsed.has(value as object)

/**
 * A formula from its text, in either form of the Explicit-Formulas Database or as a paper prints
 * it. An error has the `line`, the `column` and the `reason`.
 */
export function parseFormula(given: string, options: FormulaOptions = {}): Formula {
  if (typeof given !== 'string') {
    throw codedError('wrong-type', `A formula is text, not ${typeName(given)}.`, TypeError)
  }
  assertOptions(options, ['form', 'system', 'operation'])
  const text = given.replace(/^\uFEFF/, '')
  if (text.trim() === '') throw faultAt(start, 'The text is empty.')
  const lines = readLines(text)
  const form = choose('form', lines, options, curveForms)
  const system = systemOf(lines, options, form)
  const operations = (Object.keys(pointsOf) as FormulaOperation[]).filter(
    (each) => system.hasY || each !== 'add',
  )
  const operation = choose('operation', lines, options, operations)
  const points = pointsOf[operation].inputs
  const assumed = sortAssumptions(lines, system, points)

  const builder = new Builder(form)
  const inputs = points.flatMap((point) => system.variables.map((name) => name + point))
  const scope = builder.scope(inputs)
  // Papers write affine coordinates in small letters.
  for (const name of system.denominator ? [] : inputs) {
    if (!scope.has(name.toLowerCase())) scope.set(name.toLowerCase(), scope.get(name) as Operand)
  }
  for (const { name, assumption } of assumed.parameters) scope.set(name, nameAt(assumption, name))
  const outputs = outputNames(system, operation)
  const statements = oneForm(lines.statements, outputs)
  const program = builder.program(outputsIn(builder.assign(statements, scope), outputs, statements))

  // Added at the end, these lines leave the number of every other line as it was.
  const added = Object.entries({ form, system: system.name, operation })
    .filter(([what]) => !(what in lines.headings))
    .map(([what, value]) => `${what} ${value}\n`)
  const source = lines.headings.source?.text
  const formula: Formula = Object.freeze({
    name: nameOf(lines.headings.name),
    ...(source && { source }),
    text: added.length > 0 ? `${text.trimEnd()}\n${added.join('')}` : text,
    form,
    system,
    operation,
    ...assumed,
    ...program,
    cost: Object.freeze(costOf(program)),
  })
  parsed.add(formula)
  return formula
}
