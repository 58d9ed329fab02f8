/** How the key commands read keys. */
import { createReadStream } from 'node:fs'
import { type Command, InvalidArgumentError } from 'commander'
import { curveNames, findCurveName } from '../catalog/names.js'
import { codedError } from '../errors.js'
import type { Curve } from '../exchange/types.js'
import { importKey } from '../keys/import-key.js'
import { checkInputLength } from '../keys/refusals.js'
import { asText } from '../keys/text.js'
import type { ImportOptions, Key } from '../keys/types.js'
import { codeOf } from './failure.js'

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

const systemCauses: Readonly<Record<string, string>> = {
  ENOENT: 'There is no such file or folder.',
  EISDIR: 'This is a folder, not a file.',
  EACCES: 'Permission was denied.',
  EEXIST: 'The file exists. Add --force to replace it.',
}

/** The same error, as the user of a command should read it. */
export function aboutFile(name: string, cause: unknown): unknown {
  const code = codeOf(cause)
  if (!code) return cause
  let message = systemCauses[code] ?? (cause as Error).message
  for (const [option, flag] of remedies) message = message.replace(option, flag)
  return codedError(code, `${name}: ${message}`, Error, { cause })
}

/** The curve of this name, or all of them. They load late, so that other commands start sooner. */
export async function loadCurves(name: string | undefined): Promise<Curve[]> {
  const { allCurves } = await import('../exchange/all.js')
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

/** Reads a file, or standard input for `-`, and stops as soon as it is too large to be a key. */
export async function readKeyFile(path: string): Promise<KeyFile> {
  const name = path === '-' ? 'standard input' : path
  let bytes = Buffer.alloc(0)
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      bytes = Buffer.concat([bytes, chunk])
      checkInputLength(bytes.length)
    }
  } catch (error) {
    throw aboutFile(name, error)
  }
  // A text file is never a raw key in binary, even if it was cut to just that length.
  return { name, content: asText(bytes) ?? bytes }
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
    throw aboutFile(file.name, error)
  }
}
