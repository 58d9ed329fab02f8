/** Sorts the lines of a text into headings, parameters, assumptions, maps and assignments. */
import { readExpression } from './expression.js'
import { faultAt, formulaLimits, quoted, start } from './faults.js'
import { splitAt, type Token, tokensOf } from './tokens.js'
import type { Assumption, Place, Statement } from './types.js'

export type HeadingName = 'name' | 'form' | 'system' | 'operation' | 'source'

export interface Heading extends Place {
  readonly text: string
}

export interface Lines {
  readonly headings: Partial<Record<HeadingName, Heading>>
  readonly parameters: Token[]
  readonly assumptions: Assumption[]
  readonly maps: (Statement & { readonly text: string })[]
  readonly statements: (Statement & { readonly hasCompute: boolean })[]
}

const headingStart = /^[\s\p{Cf}]*(name|form|system|operation|source)(?:\s*[:=]\s*|\s+|$)/iu
const keywordStart = /^[\s\p{Cf}]*(parameter|assume|map|compute)(?::|(?=\s|$))(?!\s*=)/iu

/** Markdown's fences, and the remarks of the Explicit-Formulas Database that the check replaces. */
const remark = /^\s*(```|unified\s*$|appliesto\s)/

interface Sentence {
  readonly keyword: string | undefined
  readonly tokens: Token[]
}

const isOperator = (token: Token | undefined) => token !== undefined && '+-*/^'.includes(token.kind)

function addHeading({ headings }: Lines, name: HeadingName, heading: Heading): void {
  const earlier = headings[name]
  if (heading.text === '') throw faultAt(heading, `The ${name} is missing from this line.`)
  if (!earlier || earlier.text === heading.text) headings[name] = heading
  else if (name === 'source')
    headings[name] = { ...earlier, text: `${earlier.text} ${heading.text}` }
  else {
    const reason = `Line ${earlier.line} gives the ${name} already. A text holds one formula.`
    throw faultAt(heading, reason)
  }
}

function readStatement(tokens: readonly Token[]): Statement {
  const [target, sign] = tokens as [Token, Token?]
  if (target.kind === 'name' && sign?.kind === '=') {
    const { line, column, text } = target
    return { line, column, target: text, value: readExpression(tokens.slice(2), sign) }
  }
  throw faultAt(
    target,
    `${quoted(target.text)} starts no assignment. A line is like "A = X1^2", or starts with name, ` +
      'form, system, operation, source, parameter, assume, map or, for a comment, #.',
  )
}

/** `Z1 = Z2 = 1` makes two. */
function readAssumptions(tokens: readonly Token[]): Assumption[] {
  const signs = tokens.filter(({ kind }) => kind === '=')
  const [first, sign] = [tokens[0] as Token, signs[0]]
  if (!sign) throw faultAt(first, 'An assumption is an equation, such as Z2 = 1 or a = -3.')
  if (first === sign) throw faultAt(first, 'The equation has no left side.')
  const sides = splitAt(tokens, ({ kind }) => kind === '=').map((side, i) => ({
    text: side.map(spelt).join(''),
    expression: readExpression(side, signs[i - 1] ?? sign),
  }))
  const last = sides.pop() as (typeof sides)[number]
  return sides.map(({ text, expression }) => ({
    line: first.line,
    column: first.column,
    text: `${text} = ${last.text}`,
    left: expression,
    right: last.expression,
  }))
}

function spelt(token: Token, i: number, tokens: readonly Token[]): string {
  const isWord = (each: Token | undefined) => each?.kind === 'name' || each?.kind === 'number'
  if (!isWord(token)) return token.kind
  return isWord(tokens[i - 1]) ? ` ${token.text}` : token.text
}

function addSentence(lines: Lines, { keyword, tokens }: Sentence): void {
  const isAssumption = keyword === 'assume'
  const parts = splitAt(
    tokens,
    ({ kind, text }) => kind === ',' || (isAssumption && text === 'and'),
  )
  for (const part of parts.filter(({ length }) => length > 0)) {
    if (isAssumption) lines.assumptions.push(...readAssumptions(part))
    else if (keyword === 'map')
      lines.maps.push({ ...readStatement(part), text: part.map(spelt).join('') })
    else if (keyword === 'parameter') {
      const other = part.find(({ kind }) => kind !== 'name')
      if (other) throw faultAt(other, 'This line takes names alone. Fix each in an assume line.')
      lines.parameters.push(...part)
    } else lines.statements.push({ ...readStatement(part), hasCompute: keyword === 'compute' })
  }
}

/** Takes a line with a heading, such as `form edwards`, and tells whether this was one. */
function takeHeading(lines: Lines, content: string, line: number): boolean {
  const [opening, name] = headingStart.exec(content) ?? []
  if (!opening || !name) return false
  const text = content
    .slice(opening.length)
    .replace(/\p{Cf}/gu, '')
    .trim()
  addHeading(lines, name.toLowerCase() as HeadingName, { line, column: opening.length + 1, text })
  return true
}

/** A page breaks a long line before or after a sign. */
const continues = (earlier: Sentence, { keyword, tokens }: Sentence): boolean =>
  !keyword &&
  !tokens.some(({ kind }) => kind === '=') &&
  (isOperator(tokens[0]) || isOperator(earlier.tokens.at(-1)))

/** Adds the tokens to the count of their kind of line, and throws if that passes its limit. */
function countSymbols(counts: Map<string, number>, keyword = 'compute', tokens: Token[]): void {
  const [kind, most] =
    keyword === 'compute'
      ? ['assignments', formulaLimits.symbols]
      : [`${keyword} lines`, formulaLimits.headerSymbols]
  const before = counts.get(kind) ?? 0
  counts.set(kind, before + tokens.length)
  const excess = tokens[most - before]
  if (excess)
    throw faultAt(excess, `The ${kind} have at most ${most} symbols.`, 'formula-too-large')
}

export function readLines(text: string): Lines {
  if (text.length > formulaLimits.characters) {
    const reason = `A formula has at most ${formulaLimits.characters} characters.`
    throw faultAt(start, reason, 'formula-too-large')
  }
  const lines: Lines = { headings: {}, parameters: [], assumptions: [], maps: [], statements: [] }
  const sentences: Sentence[] = []
  const counts = new Map<string, number>()
  for (const [index, whole] of text.split(/\r\n|[\n\r\u2028\u2029]/).entries()) {
    // Ctrl-Z ends a text file of DOS.
    const [content = ''] = whole.split(/[#\cZ]/, 1)
    if (takeHeading(lines, content, index + 1) || remark.test(content)) continue
    const [skipped = '', word] = keywordStart.exec(content) ?? []
    const own = {
      keyword: word?.toLowerCase(),
      tokens: tokensOf(content, index + 1, skipped.length),
    }
    if (own.tokens.length === 0) continue
    const earlier = sentences.at(-1)
    const sentence = earlier && continues(earlier, own) ? earlier : own
    countSymbols(counts, sentence.keyword, own.tokens)
    if (sentence === own) sentences.push(own)
    else for (const token of own.tokens) sentence.tokens.push(token)
  }
  for (const sentence of sentences) addSentence(lines, sentence)
  return lines
}
