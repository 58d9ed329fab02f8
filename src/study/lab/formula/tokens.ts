/** Cuts a line into names, numbers and signs, however a paper or a web page prints them. */
import { faultAt, formulaLimits, quoted } from './faults.js'
import type { Place } from './types.js'

type Sign = '+' | '-' | '*' | '/' | '^' | '(' | ')' | '=' | ','

export interface Token extends Place {
  readonly kind: Sign | 'name' | 'number'
  /** A name or a number in plain characters, or a sign as it was written. */
  readonly text: string
}

/** Tried in this order at each place. */
const patterns: readonly (readonly [Token['kind'] | 'space' | 'raised', RegExp])[] = [
  ['space', /[\s\p{Cf}]+/uy],
  // The number of a step, as in "3. t2 ← Z1 · Z2", parts it from the step before.
  [',', /(?<=^|[\s,;])\d{1,4}[.:](?=\s*\p{L}[\p{L}\p{N}_]{0,40}\s*(?:[=←]|:=|<-))/uy],
  [',', /[,;]|\.(?=\s*$)/y],
  ['number', /0[xX][\da-fA-F]+|[\d０-９]+/y],
  // A subscript ends a name, so X₁Z₂ is a product.
  ['name', /(?:(?!ˆ)\p{L})(?:(?!ˆ)[\p{L}\p{Nd}_])*[₀-₉]*['′]*/uy],
  ['raised', /⁻?[⁰¹²³⁴-⁹]+/y],
  ['^', /[\^ˆ]|\*\*/y],
  ['=', /[=←＝]|:=|<-/y],
  ['+', /[+＋⊕]/y],
  ['-', /[-−‐‑‒–—－]/y],
  ['*', /[*·×⋅∙∗•＊]/y],
  ['/', /[/÷∕⁄／]/y],
  ['(', /[([{（]/y],
  [')', /[)\]}）]/y],
]

function unreadable(place: Place, letter: string) {
  const code = (letter.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, '0')
  const advice: Record<string, string> = {
    '.': 'Numbers are whole: write 1/2 for 0.5.',
    '\uFFFD': 'The file is not UTF-8. Save it as that.',
  }
  const remedy = advice[letter] ?? 'A formula has names, whole numbers, brackets and + - * / ^.'
  return faultAt(place, `${quoted(letter)} (U+${code}) has no meaning here. ${remedy}`)
}

/**
 * The tokens of `text` from the index `from`. It stops once they are too many for any formula.
 * Columns count characters, not UTF-16 units.
 */
export function tokensOf(text: string, line: number, from = 0): Token[] {
  const tokens: Token[] = []
  let column = [...text.slice(0, from)].length + 1
  for (let at = from; at < text.length && tokens.length <= formulaLimits.symbols; ) {
    const match = patterns.find(([, pattern]) => {
      pattern.lastIndex = at
      return pattern.test(text)
    })
    if (!match) throw unreadable({ line, column }, String.fromCodePoint(text.codePointAt(at) ?? 0))
    const [kind, { lastIndex }] = match
    const written = text.slice(at, lastIndex)
    const push = (kind: Token['kind'], text: string) => tokens.push({ kind, text, line, column })
    if ((kind === 'number' || kind === 'raised') && written.length > formulaLimits.digits) {
      const reason = `A number has at most ${formulaLimits.digits} digits.`
      throw faultAt({ line, column }, reason, 'formula-too-large')
    }
    if (kind === 'raised') {
      push('^', written)
      if (written.startsWith('⁻')) push('-', '⁻')
      push('number', written.replace('⁻', '').normalize('NFKC'))
    } else if (kind === 'name' || kind === 'number') {
      push(
        kind,
        written
          .normalize('NFKC')
          .replace(/_(?=\d)/g, '')
          .replaceAll('′', "'"),
      )
    } else if (kind !== 'space') push(kind, written)
    column += [...written].length
    at = lastIndex
  }
  return tokens
}

/** The runs of tokens between those that `parts` accepts. Empty runs are kept. */
export function splitAt(tokens: readonly Token[], parts: (token: Token) => boolean): Token[][] {
  const runs: Token[][] = [[]]
  for (const token of tokens) {
    if (parts(token)) runs.push([])
    else runs.at(-1)?.push(token)
  }
  return runs
}
