/** Formats the C with the pinned clang-format: the paths given, or all. `--check` only reports. */
import { readdirSync } from 'node:fs'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { runTool, wasmFolder } from './wasm/toolchain.js'

const { values, positionals } = parseArgs({
  options: { check: { type: 'boolean' } },
  allowPositionals: true,
})
const files =
  positionals.length > 0
    ? positionals.map((path) => resolve(path))
    : readdirSync(wasmFolder, { recursive: true, encoding: 'utf8' }).filter((f) =>
        /\.[ch]$/.test(f),
      )
await runTool('clang-format', [...(values.check ? ['--dry-run', '-Werror'] : ['-i']), ...files])
