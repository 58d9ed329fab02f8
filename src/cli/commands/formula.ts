import { existsSync } from 'node:fs'
import type { Command } from 'commander'
import { decodeText } from '../../measure/file-content.js'
import { findCurve, labCurves } from '../../study/lab/curves/built-in.js'
import { elementText, pointText } from '../../study/lab/curves/record-text.js'
import type { LabCurve } from '../../study/lab/curves/types.js'
import { bind } from '../../study/lab/formula/bind.js'
import { checkFormula } from '../../study/lab/formula/check.js'
import { type FormulaOptions, parseFormula, unnamed } from '../../study/lab/formula/parse.js'
import { costOf } from '../../study/lab/formula/program.js'
import type { Example, Formula } from '../../study/lab/formula/types.js'
import { costKey, costText, failureWords, operationWords } from '../../study/lab/formula/words.js'
import { scheduleFormula } from '../../study/lab/hardware/schedule.js'
import { withStrings } from '../big-json.js'
import { readDefinitionFile } from '../definitions.js'
import { wrongCall } from '../failure.js'
import { inputName, readInput } from '../files.js'
import { print, printJson, terminalWidth, wrap } from '../output.js'

interface Options extends FormulaOptions {
  readonly curve?: string
  readonly json?: boolean
}

const multipliers = [1, 2, 3, 4]

async function curveNamed(word: string): Promise<LabCurve> {
  const builtIn = findCurve(word)
  if (builtIn) return builtIn
  if (word !== '-' && !existsSync(word)) {
    const names = labCurves.map(({ name }) => name).join(', ')
    throw wrongCall(`--curve ${word} is neither a file nor one of ${names}.`)
  }
  const { curves } = await readDefinitionFile(word)
  if (curves.length === 1) return curves[0] as LabCurve
  throw wrongCall(`--curve takes one curve, and ${inputName(word)} holds ${curves.length}.`)
}

function examine(file: string, formula: Formula, curve: LabCurve | undefined) {
  const { holds, failsOn, counterexample } = checkFormula(formula, curve)
  return {
    name: formula.name === unnamed ? file : formula.name,
    file,
    form: formula.form,
    system: formula.system.name,
    operation: formula.operation,
    assumptions: formula.assumptions.map(({ text }) => text),
    curve: curve?.name,
    holds,
    cost: curve ? costOf(bind(formula, curve)) : formula.cost,
    stages: multipliers.map(
      (count) => scheduleFormula({ formula, curve, multipliers: count }).stages.length,
    ),
    failsOn,
    counterexample,
  }
}

type Finding = ReturnType<typeof examine>

const pointsText = ({ points, equation }: Example) =>
  points.map((point, i) => `P${i + 1} = ${pointText(point, equation)}`).join(', ')

function valuesText(values: Example['inputs'], { equation }: Example): string {
  const each = Object.entries(values).map(
    ([name, value]) => `${name} = ${elementText(value, equation)}`,
  )
  return each.join(', ')
}

function verdictLines({ counterexample: wrong, failsOn, curve, form, assumptions }: Finding) {
  if (wrong) {
    return [
      `Wrong. On ${wrong.curve}, take ${pointsText(wrong)}.`,
      `The inputs are ${valuesText(wrong.inputs, wrong)}. ${wrong.reason}`,
    ]
  }
  const family = form === 'edwards' ? 'complete edwards' : form
  const where =
    curve ?? `${family} curves${assumptions.length > 0 ? ` with ${assumptions.join(', ')}` : ''}`
  if (failsOn.length === 0) return [`Right on ${where}, with no exception found.`]
  // The numbers of a large curve would fill the screen, and --json has them.
  const isShort = (example: Example) => pointsText(example).length < 60
  return [
    `Right on ${where}, but it can fail on:`,
    ...failsOn.map(({ kind, example }) => {
      const such = `, such as ${pointsText(example)}${curve ? '' : ` on ${example.curve}`}`
      return `- ${failureWords[kind]}${isShort(example) ? such : ''}`
    }),
  ]
}

function describe(finding: Finding): string {
  const { file, name, operation, system, cost, stages } = finding
  const named = name === file ? '' : `${name}, `
  const lines = [
    ...verdictLines(finding),
    `Cost: ${costText(cost)}`,
    `Stages of products on ${multipliers.join(', ')} multipliers: ${stages.join(', ')}`,
  ]
  return [
    `${file}: ${named}${operationWords[operation]} in ${system} coordinates`,
    ...lines.map((line) => wrap(line, '  ', terminalWidth())),
  ].join('\n')
}

async function checkFiles(paths: string[], options: Options): Promise<void> {
  const { form, system, operation } = options
  const curve = options.curve === undefined ? undefined : await curveNamed(options.curve)
  const formulas: Finding[] = []
  for (const path of paths) {
    const read = (bytes: Uint8Array) => parseFormula(decodeText(bytes), { form, system, operation })
    formulas.push(await readInput(path, (bytes) => examine(inputName(path), read(bytes), curve)))
  }
  if (options.json) printJson(withStrings({ formulas }))
  else print([...formulas.map(describe), wrap(costKey, '', terminalWidth())].join('\n\n'))
  if (formulas.some(({ holds }) => !holds)) process.exitCode = 1
}

export function registerFormula(program: Command): void {
  program
    .command('formula')
    .description('check point formulas, and give their cost')
    .argument('<file...>', 'a formula as text, or - for standard input')
    .option('--curve <name|file>', 'check on this curve (default: some that meet the assumptions)')
    .option('--form <form>', 'for a bare file: weierstrass, montgomery, edwards or binary')
    .option('--system <system>', 'for a bare file: its coordinates, such as jacobian')
    .option(
      '--operation <operation>',
      'for a bare file: add, double, triple, differential-add or ladder-step',
    )
    .option('--json', 'print JSON alone')
    .action(checkFiles)
}
