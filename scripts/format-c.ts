/** Formats the C with the pinned clang-format: npm run format:c -- --help */
import { readdirSync } from 'node:fs'
import { resolve } from 'node:path'
import { program } from 'commander'
import { runTool, wasmFolder } from './wasm/toolchain.js'

const values = program
  .name('npm run format:c --')
  .argument('[path...]', 'the files to format (default: all the C)')
  .option('--check', 'only report what is not formatted')
  .parse()
  .opts<{ check?: boolean }>()
const files =
  program.args.length > 0
    ? program.args.map((path) => resolve(path))
    : readdirSync(wasmFolder, { recursive: true, encoding: 'utf8' }).filter((f) =>
        /\.[ch]$/.test(f),
      )
await runTool('clang-format', [...(values.check ? ['--dry-run', '-Werror'] : ['-i']), ...files])
