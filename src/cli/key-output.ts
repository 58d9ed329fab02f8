/** How the key commands write keys and secrets. */
import { randomUUID } from 'node:crypto'
import { fstatSync } from 'node:fs'
import { open, realpath, rename, rm, stat, writeFile } from 'node:fs/promises'
import { type Command, Option } from 'commander'
import { nameOf, type Scheme } from '../crypto/keys/schemes.js'
import { toHex } from '../crypto/keys/text.js'
import { wrongCall } from './failure.js'
import { aboutFile } from './files.js'
import { type ReadFile, refuseOverwritingInput } from './key-overwrite.js'
import { printWarning, writeOutput } from './output.js'

export interface KeyOutputOptions<Format extends string> {
  readonly format: Format
  readonly out?: string
  readonly force?: boolean
}

export const jsonLine = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`

/** Bytes as a line of text, or as they are. */
export function spell(bytes: Uint8Array, format: 'hex' | 'base64' | 'base64url' | 'raw') {
  return format === 'raw' ? bytes : `${Buffer.from(bytes).toString(format)}\n`
}

export const spellings = ['hex', 'base64', 'base64url', 'raw'] as const

export const secretFormats = [...spellings, 'json'] as const
export type SecretFormat = (typeof secretFormats)[number]

export function encodeSecret({ name }: Scheme, secret: Uint8Array, format: SecretFormat) {
  return format === 'json'
    ? jsonLine({ curve: name, secret: toHex(secret) })
    : spell(secret, format)
}

/** The `--format` of a key. PEM is the default, but the hybrid KEMs have none, and get a JWK. */
export function keyFormatFor<Format extends string>(
  scheme: Scheme,
  command: Command,
): Format | 'jwk' {
  const isDefault = command.getOptionValueSource('format') === 'default'
  return isDefault && !nameOf(scheme).oid ? 'jwk' : command.getOptionValue('format')
}

/** The first of `formats` is the default. `--json` stands for `jsonFormat`. */
export function addKeyFormatOptions<Format extends string>(
  command: Command,
  formats: readonly Format[],
  jsonFormat: Format,
): Command {
  const about =
    formats[0] === 'pem' ? 'what to write; a hybrid has no PEM, and gets jwk' : 'what to write'
  const format = new Option('--format <name>', about).choices(formats).default(formats[0])
  const json = new Option('--json', `the same as --format ${jsonFormat}`)
  return command
    .addOption(format)
    .addOption(json.implies({ format: jsonFormat }))
    .hook('preAction', () => {
      // Commander's own check would take the implied format for a conflict too.
      const given = command.opts<{ json?: boolean; format: Format }>()
      if (given.json && given.format !== jsonFormat) {
        throw wrongCall(`--json cannot be used with --format ${given.format}.`)
      }
    })
}

/** As {@link addKeyFormatOptions}, with a file for the result. */
export function addKeyOutputOptions<Format extends string>(
  command: Command,
  formats: readonly Format[],
  jsonFormat: Format,
): Command {
  return addKeyFormatOptions(command, formats, jsonFormat)
    .option('-o, --out <file>', 'write to a new file in place of standard output')
    .option('--force', 'replace that file if it exists, unless it is an input')
}

/** Fails if anything has this name, even a link. A failed write leaves no file. */
async function create(path: string, data: string | Uint8Array, mode: number): Promise<void> {
  const file = await open(path, 'wx', mode)
  try {
    await file.writeFile(data)
    await file.sync()
  } catch (error) {
    await rm(path)
    throw error
  } finally {
    await file.close()
  }
}

/** By way of a new file: the old one's mode is not inherited, and a failure leaves it whole. */
async function replace(path: string, data: string | Uint8Array, mode: number): Promise<void> {
  const target = await realpath(path)
  const draft = `${target}.${randomUUID()}`
  await create(draft, data, mode)
  await rename(draft, target).finally(() => rm(draft, { force: true }))
}

/**
 * Checks that standard output suits the data, and gives the function that prints it. `hasOutFlag`
 * says whether `--out` could take this data instead.
 */
export function standardOutputFor(
  data: string | Uint8Array,
  { isSecret, hasOutFlag }: { isSecret: boolean; hasOutFlag: boolean },
): () => void {
  if (typeof data !== 'string' && process.stdout.isTTY) {
    const remedy = hasOutFlag ? 'Add --out FILE, or pipe the output.' : 'Pipe the output.'
    throw wrongCall(`This format is binary. ${remedy}`)
  }
  const status = fstatSync(1)
  if (isSecret && status.isFile() && status.mode & 0o044 && process.platform !== 'win32') {
    const remedy = hasOutFlag ? '--out FILE makes a private one.' : 'Set umask 077 first.'
    printWarning(`The secret is going to a file that others can read. ${remedy}`)
  }
  return () => writeOutput(data)
}

/** `inputs` are all the files that the command has read. */
export async function writeResult(
  data: string | Uint8Array,
  { out, force }: KeyOutputOptions<string>,
  { isSecret, inputs }: { isSecret: boolean; inputs: readonly ReadFile[] },
): Promise<void> {
  if (out === undefined || out === '-') {
    return standardOutputFor(data, { isSecret, hasOutFlag: true })()
  }
  const mode = isSecret ? 0o600 : 0o666
  try {
    refuseOverwritingInput(out, inputs)
    const existing = await stat(out).catch(() => undefined)
    const isStream = existing?.isCharacterDevice() || existing?.isFIFO()
    if (isStream || existing?.isDirectory()) await writeFile(out, data)
    else await (existing?.isFile() && force ? replace : create)(out, data, mode)
  } catch (error) {
    throw aboutFile(out, error)
  }
}
