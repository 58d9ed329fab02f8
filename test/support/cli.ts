import { spawn } from 'node:child_process'
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, inject } from 'vitest'

/** A folder that is removed after this test file. Other users may read it. */
const scratch = mkdtempSync(join(tmpdir(), 'curvewatt-test-'))
chmodSync(scratch, 0o755)
const children = new Set()
afterAll(async () => {
  await Promise.all([...children].map((started) => started.stop()))
  rmSync(scratch, { recursive: true, force: true })
})

let folders = 0

/** A path in a scratch folder. With `content`, the file is written. */
export function scratchPath(name, content = undefined) {
  const path = join(scratch, `${folders++}-${name}`)
  if (content !== undefined) writeFileSync(path, content)
  return path
}

/** The path of a program, as programs.ts has bundled it. */
export const programOf = (name = 'curvewatt') => join(inject('programs'), `${name}.js`)

/**
 * Starts any process, which is stopped after this test file at the latest. `done` resolves to
 * `{ status, stdout, stderr }`. Options: `input`, and those of `spawn`.
 */
export function startProcess(command, args, { input = undefined, ...options } = {}) {
  const child = spawn(command, args, options)
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr']) {
    child[name]?.setEncoding('utf8').on('data', (text) => {
      output[name] += text
    })
  }
  child.stdin?.on('error', () => {})
  if (input !== undefined) child.stdin.end(input)
  const done = new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (status) => resolve({ status, ...output }))
  })
  const stop = () => {
    child.kill('SIGKILL')
    return done
  }
  const started = { child, output, done, stop }
  children.add(started)
  return started
}

/** Starts the command. As {@link startProcess}; `program` may name the companion instead. */
export function startCli(args, { program = 'curvewatt', ...options } = {}) {
  return startProcess(process.execPath, [programOf(program), ...args], options)
}

/** Runs the command to its end, with standard input closed unless `input` is given. */
export function runCli(args, options = {}) {
  return startCli(args, { input: '', ...options }).done
}
