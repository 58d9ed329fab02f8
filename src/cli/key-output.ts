/** How the key commands write keys and secrets. */
import { randomUUID } from 'node:crypto'
import { fchmodSync, fstatSync } from 'node:fs'
import { lstat, open, readlink, realpath, rename, rm, stat, writeFile } from 'node:fs/promises'
import { type Command, Option } from 'commander'
import { toHex } from '../crypto/common/spelling.js'
import { nameOf, type Scheme } from '../crypto/keys/schemes.js'
import { codedError } from '../errors.js'
import { wrongCall } from './failure.js'
import { aboutFile } from './files.js'
import { type ReadFile, refuseOverwritingInput } from './key-overwrite.js'
import { writeOutput } from './output.js'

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

export interface SecretOutputOptions extends KeyOutputOptions<(typeof spellings)[number]> {
  readonly json?: boolean
}

export function encodeSecret({ name }: Scheme, secret: Uint8Array, options: SecretOutputOptions) {
  return options.json
    ? jsonLine({ curve: name, secret: toHex(secret) })
    : spell(secret, options.format)
}

export function addSecretFormatOptions(command: Command): Command {
  return command
    .addOption(new Option('--format <name>', 'what to write').choices(spellings).default('hex'))
    .addOption(new Option('--json', 'write { curve, secret }, in hex').conflicts('format'))
}

/** The `--format` of a key. PEM is the default, but the hybrid KEMs have none, and get a JWK. */
export function keyFormatFor<Format extends string>(
  scheme: Scheme,
  command: Command,
): Format | 'jwk' {
  const isDefault = command.getOptionValueSource('format') === 'default'
  return isDefault && !nameOf(scheme).oid ? 'jwk' : command.getOptionValue('format')
}

/** `formats` must hold `pem`, the default, and `jwk`, for which `--json` stands. */
export function addKeyFormatOptions(command: Command, formats: readonly string[]): Command {
  const about = 'what to write; a hybrid has no PEM, and gets jwk'
  return command
    .addOption(new Option('--format <name>', about).choices(formats).default('pem'))
    .addOption(new Option('--json', 'the same as --format jwk').implies({ format: 'jwk' }))
    .hook('preAction', () => {
      // Commander's own check would take the implied format for a conflict too.
      const { json, format } = command.opts<{ json?: boolean; format: string }>()
      if (json && format !== 'jwk')
        throw wrongCall(`--json cannot be used with --format ${format}.`)
    })
}

export function addOutputFileOptions(command: Command): Command {
  return command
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

/** A shell makes the file of `> key.pem` readable by everyone, under the usual umask. */
function makeOutputPrivate(): void {
  const status = fstatSync(1)
  if (!status.isFile() || !(status.mode & 0o077) || process.platform === 'win32') return
  try {
    fchmodSync(1, status.mode & 0o700)
  } catch (cause) {
    const message =
      'The secret would go to a file that others can read, and its mode cannot be changed. Send it to a file of your own.'
    throw codedError('output-not-private', message, Error, { cause })
  }
}

/** Following a link to nothing would put a key wherever the link's maker chose. */
async function refuseDanglingLink(path: string): Promise<void> {
  if (!(await lstat(path).catch(() => undefined))?.isSymbolicLink()) return
  const message = `This is a link to ${await readlink(path)}, which does not exist. Remove the link, or give --out that name.`
  throw codedError('dangling-link', message)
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
  if (isSecret) makeOutputPrivate()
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
    if (!existing) await refuseDanglingLink(out)
    const isStream = existing?.isCharacterDevice() || existing?.isFIFO()
    if (isStream || existing?.isDirectory()) await writeFile(out, data)
    else await (existing?.isFile() && force ? replace : create)(out, data, mode)
  } catch (error) {
    throw aboutFile(out, error)
  }
}
