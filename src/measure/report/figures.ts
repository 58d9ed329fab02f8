/** Numbers for people to read. */

import type { Estimate } from './report.js'

const prefixes = ['p', 'n', 'µ', 'm', '', 'k', 'M', 'G']
const threeDigits = { minimumSignificantDigits: 3, maximumSignificantDigits: 3 }
const plain = new Intl.NumberFormat('en-US', threeDigits)
const compact = new Intl.NumberFormat('en-US', {
  ...threeDigits,
  notation: 'compact',
  compactDisplay: 'long',
})

/** Three significant digits: `0.812`, `1,230`. */
export function formatNumber(value: number): string {
  return plain.format(value)
}

/** `12.3 million`. */
export function formatCount(value: number): string {
  return value < 1e6 ? plain.format(value) : compact.format(value)
}

/** With an SI prefix: `123 µs`. */
export function formatSi(value: number, unit: string): string {
  const rounded = Number(value.toPrecision(3))
  const thousands = rounded === 0 ? 0 : Math.floor(Math.log10(Math.abs(rounded)) / 3)
  const step = Math.min(Math.max(thousands, -4), 3)
  return `${plain.format(rounded / 1000 ** step)} ${prefixes[step + 4]}${unit}`
}

/** The wider side of an interval, as a share of its mean. Null if there is none. */
export function marginOf({ mean, low, high }: Estimate): number | null {
  if (low === null || high === null) return null
  return Math.max(high - mean, mean - low) / Math.abs(mean)
}

/** The wider side of an interval, as a share of its mean: `±2.1%`. Empty if there is none. */
export function formatMargin(estimate: Estimate): string {
  const margin = marginOf(estimate)
  if (margin === null) return ''
  const percent = 100 * margin
  return `±${percent.toFixed(percent < 9.95 ? 1 : 0)}%`
}

/** `123 µs ±2.1%`, with the margin padded so that a column of them lines up on the right. */
export function formatEstimate(estimate: Estimate, unit: string): string {
  const margin = formatMargin(estimate)
  return formatSi(estimate.mean, unit) + (margin && ` ${margin.padStart(5)}`)
}

/** `2.10× (1.95–2.26)`. */
export function formatRatio({ mean, low, high }: Estimate): string {
  const interval =
    low === null || high === null ? '' : ` (${plain.format(low)}–${plain.format(high)})`
  return `${plain.format(mean)}×${interval}`
}

/** `a, b, c, d, e and 12 more`. */
export function listSome(names: readonly string[], most = 5): string {
  const more = names.length > most ? ` and ${names.length - most} more` : ''
  return (names.slice(0, most).join(', ') || 'none') + more
}

/** Text from a file on one line, with no character that steers a terminal or is barred from XML. */
export function plainLine(text: string): string {
  return text
    .replace(/[\t\n\r]+/g, ' ')
    .replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\uFFFE\uFFFF]/gu, '\uFFFD')
}

/** Breaks text between words into lines of at most `width` characters. A longer word stays whole. */
export function wrapLines(text: string, width: number): string[] {
  const lines: string[] = []
  for (const word of text.split(' ')) {
    const last = lines.at(-1)
    if (last === undefined || last.length + 1 + word.length > width) lines.push(word)
    else lines[lines.length - 1] = `${last} ${word}`
  }
  return lines
}
