/** Runs the programs that the checks need. */
import { execFile } from 'node:child_process'
import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const toolsFolder = fileURLToPath(new URL('.', import.meta.url))
export const checkout = join(toolsFolder, '../..')

export const tool = (name: string) => join(toolsFolder, 'node_modules/.bin', name)

// What `npm run` exports would make an inner npm act on this checkout.
const ownSettings = /^npm_(package_|lifecycle_|config_(local_prefix|prefix)$)/
const environment = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !ownSettings.test(name))),
  NO_COLOR: '1',
  DO_NOT_TRACK: '1',
  DENO_NO_UPDATE_CHECK: '1',
}

type RunOptions = { cwd?: string; env?: Record<string, string>; input?: string }

/** What the program printed. Rejects, with all of that, unless it exits with 0. */
export function runWithStderr(command: string, args: string[], settings: RunOptions = {}) {
  const { cwd, env = {}, input = '' } = settings
  return new Promise<{ stdout: string; stderr: string }>((resolve, reject) => {
    const options = { cwd, env: { ...environment, ...env }, timeout: 300_000 }
    const child = execFile(command, args, options, (error, stdout, stderr) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve({ stdout, stderr }),
    )
    child.stdin?.on('error', () => {}).end(input)
  })
}

/** The program's standard output alone. */
export const run = async (command: string, args: string[], settings?: RunOptions) =>
  (await runWithStderr(command, args, settings)).stdout

export const npm = (cwd: string, ...args: string[]) =>
  run('npm', [...args, '--no-audit', '--no-fund'], { cwd })

/** Installs the tools of this folder's lock file, unless they are there. */
export async function installTools() {
  const stamp = join(toolsFolder, 'node_modules/.package-lock.json')
  const locked = statSync(join(toolsFolder, 'package-lock.json')).mtimeMs
  if (!existsSync(stamp) || statSync(stamp).mtimeMs < locked) {
    await npm(toolsFolder, 'ci', '--include=dev')
  }
}

/** Does the work at the first call, and gives every call its result. */
export function once<Result>(work: () => Result): () => Result {
  let done: { result: Result } | undefined
  return () => {
    done ??= { result: work() }
    return done.result
  }
}
