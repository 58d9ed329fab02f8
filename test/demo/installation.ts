import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { programOf, scratchPath, startProcess } from '../support/cli.js'

/** A folder laid out as dist is, with the command in bin. The page belongs in `page`. */
export function installation() {
  const root = scratchPath('dist')
  const command = join(root, 'bin', 'curvewatt.js')
  mkdirSync(join(root, 'bin'), { recursive: true })
  writeFileSync(join(root, 'package.json'), '{ "type": "module" }')
  copyFileSync(programOf(), command)

  /** Starts `curvewatt demo`, which is stopped after this test or, if `shared`, after the file. */
  function start(args, nodeOptions = [], shared = false) {
    const started = startProcess(process.execPath, [...nodeOptions, command, 'demo', ...args])
    if (!shared) onTestFinished(started.stop)
    return started
  }

  /** Starts it on a free port and waits for its address. `input` is piped to it. */
  async function serve(
    args = ['--meter', 'model'],
    { input = undefined, nodeOptions = [], shared = false } = {},
  ) {
    const started = start(['--port', '0', ...args], nodeOptions, shared)
    input?.pipe(started.child.stdin)
    await expect
      .poll(() => started.output, { timeout: 60_000 })
      .toMatchObject({ stdout: expect.stringContaining('\n') })
    return { ...started, url: started.output.stdout.trim() }
  }

  return { root, page: join(root, 'demo'), start, serve }
}
