/** How the key commands read keys. */
import { type Command, InvalidArgumentError, Option } from 'commander'
import { findKemName, kemNames } from '../catalog/kems.js'
import { curveNames, findCurveName } from '../catalog/names.js'
import type { BareForm } from '../crypto/common/types.js'
import type { Curve } from '../crypto/exchange/types.js'
import type { Kem } from '../crypto/kem/types.js'
import { importKey } from '../crypto/keys/import-key.js'
import { asText } from '../crypto/keys/key-text.js'
import { checkInputLength } from '../crypto/keys/refusals.js'
import { isKem, type Scheme } from '../crypto/keys/schemes.js'
import type { ImportOptions, Key } from '../crypto/keys/types.js'
import { codedError } from '../errors.js'
import { codeOf } from './failure.js'
import { aboutFile, inputName, readInput } from './files.js'
import type { ReadFile } from './key-overwrite.js'

export interface SchemeOption {
  /** The own name of the curve or KEM, whatever alias was given. */
  readonly curve?: string
}

export interface KeyInputOptions extends SchemeOption {
  readonly pad?: boolean
  readonly form?: BareForm
}

type ParseOptions = ImportOptions & { readonly curve?: string | undefined }

/** The library's remedies name its options; the commands have flags. */
const remedies: readonly (readonly [string | RegExp, string])[] = [
  ['pass { pad: true }', 'add --pad'],
  ['Pass a single curve.', 'Add --curve NAME.'],
  [/pass \{ form: '(\w+)' \}/, 'add --form $1'],
  [/pass \{ type: '(\w+)' \}/g, 'add --type $1'],
  ['options.form', '--form'],
]

const withFlags = (message: string): string =>
  remedies.reduce((text, [option, flag]) => text.replace(option, flag), message)

/** The curve or KEM of this name, or all. They load late, so that other commands start sooner. */
export async function loadSchemes(name: string | undefined): Promise<Scheme[]> {
  const { allCurves } = await import('../generated/all-curves.js')
  const { allKems } = await import('../crypto/kem/all.js')
  return [...allCurves, ...allKems].filter((each) => name === undefined || each.name === name)
}

export function parseSchemeName(text: string): string {
  const found = findCurveName(text) ?? findKemName(text)
  if (found) return found.name
  const names = [...curveNames, ...kemNames].map(({ name }) => name)
  throw new InvalidArgumentError(`Give one of: ${names.join(', ')}.`)
}

export function addSchemeOption(command: Command): Command {
  const description = 'the curve or KEM of a raw key; any other key must belong to it'
  return command.option('--curve <name>', description, parseSchemeName)
}

export function addKeyInputOptions(command: Command): Command {
  const form = new Option('--form <form>', 'a raw public key is x alone, in this form')
  return addSchemeOption(command)
    .option('--pad', 'restore the leading zeros that a raw secret key has lost')
    .addOption(form.choices(['compact', 'collapsed']))
}

export const readKeyFile = (path: string): Promise<ReadFile> =>
  readInput(path, (bytes) => ({ path, bytes }), checkInputLength)

/** The key in a file, of `curve` or else of any. A raw key names none, and is on `assumedCurve`. */
export async function parseKeyFile(
  file: ReadFile,
  { curve, ...options }: ParseOptions,
  assumedCurve?: string,
): Promise<Key<Scheme>> {
  try {
    // A text file is never a raw key in binary, even if it was cut to just that length.
    return importKey(await loadSchemes(curve), asText(file.bytes) ?? file.bytes, options)
  } catch (error) {
    if (codeOf(error) === 'curve-needed' && assumedCurve) {
      return parseKeyFile(file, { ...options, curve: assumedCurve })
    }
    throw aboutFile(inputName(file.path), error, withFlags)
  }
}

function wrongCommand({ path }: ReadFile, { name }: Scheme, remedy: string): Error {
  return codedError('wrong-curve', `${inputName(path)}: The key is for ${name}. ${remedy}`)
}

export async function readCurveKey(
  path: string,
  options: ParseOptions,
  assumedCurve?: Curve,
): Promise<{ file: ReadFile; key: Key<Curve> }> {
  const file = await readKeyFile(path)
  const { curve, ...key } = await parseKeyFile(file, options, assumedCurve?.name)
  if (!isKem(curve)) return { file, key: { curve, ...key } }
  throw wrongCommand(file, curve, 'With a KEM, use encapsulate and decapsulate.')
}

export async function readKemKey(
  path: string,
  name: string | undefined,
  type: 'secret' | 'public',
): Promise<{ file: ReadFile; key: Key<Kem> }> {
  const file = await readKeyFile(path)
  const { curve, ...key } = await parseKeyFile(file, { curve: name, type })
  if (isKem(curve)) return { file, key: { curve, ...key } }
  throw wrongCommand(file, curve, 'With a curve, use derive.')
}
