/** How the key commands read keys. */
import { type Command, InvalidArgumentError } from 'commander'
import { curveNames, findCurveName } from '../catalog/names.js'
import type { Curve } from '../crypto/exchange/types.js'
import { importKey } from '../crypto/keys/import-key.js'
import { checkInputLength } from '../crypto/keys/refusals.js'
import { asText } from '../crypto/keys/text.js'
import type { ImportOptions, Key } from '../crypto/keys/types.js'
import { codeOf } from './failure.js'
import { aboutFile, inputName, readInput } from './files.js'

export interface KeyInputOptions {
  /** The curve's own name, whatever alias was given. */
  readonly curve?: string
  readonly pad?: boolean
}

export interface KeyFile {
  readonly name: string
  readonly content: string | Uint8Array
}

/** The library's remedies name its options; the commands have flags. */
const remedies: readonly (readonly [string | RegExp, string])[] = [
  ['pass { pad: true }', 'add --pad'],
  ['Pass a single curve.', 'Add --curve NAME.'],
  [/pass \{ form: '(\w+)' \}/, 'add --form $1'],
  ['options.form', '--form'],
]

const withFlags = (message: string): string =>
  remedies.reduce((text, [option, flag]) => text.replace(option, flag), message)

/** The curve of this name, or all of them. They load late, so that other commands start sooner. */
export async function loadCurves(name: string | undefined): Promise<Curve[]> {
  const { allCurves } = await import('../generated/all-curves.js')
  return allCurves.filter((curve) => name === undefined || curve.name === name)
}

export function parseCurve(text: string): string {
  const found = findCurveName(text)
  if (found) return found.name
  throw new InvalidArgumentError(`Give one of: ${curveNames.map(({ name }) => name).join(', ')}.`)
}

export function addKeyInputOptions(command: Command): Command {
  return command
    .option('--curve <name>', 'the curve of a raw key; any other key must be on it', parseCurve)
    .option('--pad', 'restore the leading zeros that a raw secret key has lost')
}

export async function readKeyFile(path: string): Promise<KeyFile> {
  // A text file is never a raw key in binary, even if it was cut to just that length.
  const content = await readInput(path, (bytes) => asText(bytes) ?? bytes, checkInputLength)
  return { name: inputName(path), content }
}

/**
 * The key in a file, on `curve` or else on any. One that needs more to be understood is read again
 * with what is `assumed`: a raw key's curve, or the type of a raw X25519 key.
 */
export async function parseKeyFile(
  file: KeyFile,
  { curve, ...options }: ImportOptions & { readonly curve?: string | undefined },
  assumed: { readonly curve?: string; readonly type?: 'secret' } = {},
): Promise<Key> {
  try {
    return importKey(await loadCurves(curve), file.content, options)
  } catch (error) {
    const code = codeOf(error)
    if (code === 'curve-needed' && assumed.curve) {
      return parseKeyFile(file, { ...options, curve: assumed.curve })
    }
    if (code === 'type-needed' && assumed.type) {
      return parseKeyFile(file, { ...options, curve, type: assumed.type })
    }
    throw aboutFile(file.name, error, withFlags)
  }
}
