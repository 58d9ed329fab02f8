/** Option names that were surely meant for us, but are not quite right. */
import { codedError } from './errors.js'

/** Each option of a call, with the other words that people take for it. */
export type OptionNames = Readonly<Record<string, readonly string[]>>

const plain = (name: string): string => name.toLowerCase().replace(/[-_]/g, '')

const lacksOneLetter = (short: string, long: string): boolean =>
  [...long].some((_, i) => long.slice(0, i) + long.slice(i + 1) === short)

/** One letter more or less turns a short name into another word, so only long names get that test. */
const isNear = (given: string, name: string): boolean =>
  given === name ||
  (name.length > 5 && (lacksOneLetter(given, name) || lacksOneLetter(name, given)))

/**
 * Throws if an option is absent while a near miss of its name is present, since ignoring that would
 * give another result in silence. Other unknown names pass: callers share option objects.
 */
export function refuseNearMisses(options: object, names: OptionNames): void {
  const values = options as Record<string, unknown>
  for (const given of Object.keys(options)) {
    if (Object.hasOwn(names, given) || values[given] === undefined) continue
    for (const [name, synonyms] of Object.entries(names)) {
      const isMeant =
        isNear(plain(given), plain(name)) || synonyms.map(plain).includes(plain(given))
      if (!isMeant || values[name] !== undefined) continue
      const message = `There is no option ${JSON.stringify(given)}. The name is ${name}.`
      throw codedError('invalid-option', message, RangeError)
    }
  }
}
