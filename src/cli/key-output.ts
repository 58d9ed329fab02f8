/** How the key commands write keys and secrets. */
import { randomUUID } from 'node:crypto'
import { fstatSync } from 'node:fs'
import { open, realpath, rename, rm, stat, writeFile } from 'node:fs/promises'
import { type Command, Option } from 'commander'
import { wrongCall } from './failure.js'
import { aboutFile } from './files.js'
import { printWarning } from './output.js'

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

/** The first of `formats` is the default. `--json` stands for `jsonFormat`. */
export function addKeyOutputOptions<Format extends string>(
  command: Command,
  formats: readonly Format[],
  jsonFormat: Format,
): Command {
  const format = new Option('--format <name>', 'what to write').choices(formats).default(formats[0])
  const json = new Option('--json', `the same as --format ${jsonFormat}`)
  return command
    .addOption(format)
    .addOption(json.implies({ format: jsonFormat }))
    .option('-o, --out <file>', 'write to a new file in place of standard output')
    .option('--force', 'replace that file if it exists')
    .hook('preAction', () => {
      // Commander's own check would take the implied format for a conflict too.
      const given = command.opts<{ json?: boolean; format: Format }>()
      if (given.json && given.format !== jsonFormat) {
        throw wrongCall(`--json cannot be used with --format ${given.format}.`)
      }
    })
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

function writeStandardOutput(data: string | Uint8Array, isSecret: boolean): void {
  if (typeof data !== 'string' && process.stdout.isTTY) {
    throw wrongCall('This format is binary. Add --out FILE, or pipe the output.')
  }
  const status = fstatSync(1)
  if (isSecret && status.isFile() && status.mode & 0o044 && process.platform !== 'win32') {
    printWarning(
      'The secret is going to a file that others can read. --out FILE makes a private one.',
    )
  }
  process.stdout.write(data)
}

export async function writeOutput(
  data: string | Uint8Array,
  { out, force }: KeyOutputOptions<string>,
  { isSecret }: { isSecret: boolean },
): Promise<void> {
  if (out === undefined || out === '-') return writeStandardOutput(data, isSecret)
  const mode = isSecret ? 0o600 : 0o666
  try {
    const existing = await stat(out).catch(() => undefined)
    const isStream = existing?.isCharacterDevice() || existing?.isFIFO()
    if (isStream || existing?.isDirectory()) await writeFile(out, data)
    else await (existing?.isFile() && force ? replace : create)(out, data, mode)
  } catch (error) {
    throw aboutFile(out, error)
  }
}
