import { spawn } from 'node:child_process'
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { buildSync } from 'esbuild'
import { afterAll } from 'vitest'

const sourceOf = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url))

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

const entries = { curvewatt: 'src/cli/main.ts', 'curvewatt-rapl': 'scripts/curvewatt-rapl.ts' }
const built = new Set()

/** The path of a program, bundled from today's source: it then starts ten times sooner. */
export function programOf(name = 'curvewatt') {
  const outfile = join(scratch, `${name}.js`)
  if (built.has(name)) return outfile
  writeFileSync(join(scratch, 'package.json'), '{ "type": "module" }')
  const js = `import { createRequire as requireFrom } from 'node:module'
const require = requireFrom(import.meta.url)`
  const entryPoints = [sourceOf(entries[name])]
  buildSync({ entryPoints, outfile, bundle: true, platform: 'node', format: 'esm', banner: { js } })
  built.add(name)
  return outfile
}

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
