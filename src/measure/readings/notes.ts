import { codedError } from '../../errors.js'

/** Beyond this many, a file's warnings would not be read. */
const mostMessages = 100
const listedLines = 5

/** What was left out of a recording, and where. */
export class Notes {
  /** What the numbers of places count. */
  unit: 'Line' | 'Sample' = 'Line'
  readonly #places = new Map<string, { lines: number[]; count: number }>()

  /** One warning for each message, however many lines it applies to. */
  warn(message: string, line?: number): void {
    const isListed = this.#places.has(message) || this.#places.size < mostMessages
    const key = isListed || line === undefined ? message : 'more was left out here.'
    const places = this.#places.get(key) ?? { lines: [], count: 0 }
    this.#places.set(key, places)
    if (line === undefined || places.lines.at(-1) === line) return
    if (places.count++ < listedLines) places.lines.push(line)
  }

  /** The refusal of a whole recording, for a cause at this place. */
  error(line: number | undefined, problem: string): Error {
    return codedError('bad-trace', this.#placed(problem, line === undefined ? [] : [line]))
  }

  get warnings(): string[] {
    return [...this.#places].map(([message, { lines, count }]) =>
      this.#placed(message, lines, count - lines.length),
    )
  }

  #placed(message: string, [first, ...others]: readonly number[], unlisted = 0): string {
    if (first === undefined) return message
    const more = unlisted > 0 ? ` and ${unlisted} more` : ''
    const also = others.length > 0 ? ` (also ${others.join(', ')}${more})` : ''
    return `${this.unit} ${first}${also}: ${message}`
  }
}
