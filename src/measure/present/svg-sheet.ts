/** SVG's elements and paragraphs, in points. Every text and attribute stays text. */

import { plainLine } from '../report/figures.js'
import { sum } from '../statistics.js'

type Attributes = Readonly<Record<string, string | number>>

export const fontSize = 7.5
export const lineHeight = 9.5

export const escaped = (text: string) =>
  plainLine(text).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`)

export const rounded = (length: number) => Number(length.toFixed(2))

/** `content` is markup. */
export function element(name: string, attributes: Attributes, content = ''): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === 'number' ? rounded(value) : escaped(value)}"`,
  )
  return `<${name}${written.join('')}${content ? `>${content}</${name}>` : '/>'}`
}

/** Text cannot be measured without its font, so these suit DejaVu Sans, the widest stand-in for Helvetica. */
function ems(letter: string): number {
  if (/[ijlftr.,:;/ ()-]/.test(letter)) return 0.37
  if (/[a-ln-vx-z\dµ]/.test(letter)) return 0.63
  return /[^MWmw%@\u0100-\u{10ffff}]/u.test(letter) ? 0.76 : 1
}

export const widthOf = (words: string) => fontSize * sum([...words].map(ems))

/** Breaks between words, and inside a word that is longer than a line. */
function wrap(words: string, width: number): string[] {
  const pieces = plainLine(words)
    .split(/(?<= )/)
    .flatMap((word) => (widthOf(word) > width ? [...word] : word))
  const lines = ['']
  for (const piece of pieces) {
    const longer = lines.at(-1) + piece
    if (longer !== piece && widthOf(longer.trimEnd()) > width) lines.push(piece)
    else lines[lines.length - 1] = longer
  }
  return lines.map((line) => line.trimEnd())
}

/** Markup that is written from the top down. `y` is how far it has got. */
export class Sheet {
  readonly parts: string[] = []
  y = 0

  constructor(readonly width: number) {}

  add(name: string, attributes: Attributes): void {
    this.parts.push(element(name, attributes))
  }

  write(x: number, y: number, words: string, style?: Attributes): void {
    this.parts.push(element('text', { x, y, ...style }, escaped(words)))
  }

  /** Gives the place at which its last line ends. */
  paragraph(words: string, style: Attributes = {}, left = 0, width = this.width - left): number {
    const scale = Number(style['font-size'] ?? fontSize) / fontSize
    const boldness = style['font-weight'] ? 1.14 : 1
    const lines = wrap(words, width / scale / boldness)
    for (const line of lines) {
      this.y += lineHeight * scale
      this.write(left, this.y - 2 * scale, line, style)
    }
    return left + widthOf(lines.at(-1) ?? '')
  }
}
