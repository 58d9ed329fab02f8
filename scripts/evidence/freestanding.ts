import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { runTool } from '../wasm/toolchain.js'

/** Compiles and links one file of wasm/check in `folder`, with no library and its names kept. */
export async function compileFreestanding(
  source: string,
  flags: readonly string[],
  folder: string,
): Promise<WebAssembly.Module> {
  const output = join(folder, 'check.wasm')
  await runTool('clang', [
    ...['--target=wasm32', '-ffreestanding', '-nostdlib', '--no-wasm-opt', ...flags],
    ...[source, '-o', output, '-Wl,--no-entry,--stack-first,-z,stack-size=1048576'],
  ])
  return new WebAssembly.Module(readFileSync(output))
}
