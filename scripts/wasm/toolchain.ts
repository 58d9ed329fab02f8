/** Installs and runs the pinned compiler. Its environment stays off everything else's PATH. */
import { execFile, execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { constantsHeader } from './constants.js'
import { isRelaxed, type WasmModule } from './module.js'

export const wasmFolder = fileURLToPath(new URL('../../wasm', import.meta.url))

/** The folder that holds the toolchain, which micromamba creates on first use. */
export function toolchainFolder(): string {
  const pins = join(wasmFolder, 'toolchain.yml')
  const version = createHash('sha256').update(readFileSync(pins)).digest('hex').slice(0, 12)
  const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache')
  const folder = join(cache, 'curvewatt', `toolchain-${version}`)
  const complete = join(folder, '.complete')
  if (existsSync(complete)) return folder
  console.error(`Installing Emscripten in ${folder}`)
  try {
    execFileSync('micromamba', ['create', '-y', '-q', '-p', folder, '-f', pins], {
      stdio: ['ignore', 2, 2],
    })
    // Activation writes Emscripten's configuration.
    execFileSync('micromamba', ['run', '-p', folder, 'emcc', '--version'], { stdio: 'ignore' })
  } catch (cause) {
    throw new Error('Compiling the C needs micromamba on PATH, to install Emscripten', { cause })
  }
  writeFileSync(complete, '')
  return folder
}

/** Runs a program of the toolchain in wasm/, and resolves to what it printed. */
export async function runTool(program: string, args: readonly string[]): Promise<string> {
  const folder = toolchainFolder()
  const bin = join(folder, 'bin')
  const env = { ...process.env, CONDA_PREFIX: folder, PATH: bin + delimiter + process.env.PATH }
  const options = { cwd: wasmFolder, env, maxBuffer: 1 << 28 }
  return (await promisify(execFile)(join(bin, program), args, options)).stdout
}

/** Writes the module's constants.h into `folder`; returns the flags that any build of it needs. */
export function prepareSource(module: WasmModule, folder: string): string[] {
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, 'constants.h'), constantsHeader(module.constants))
  return [
    ...['-std=c17', '-Wall', '-Wextra', '-Wundef', '-Wshadow', '-Werror', '-ffp-contract=off'],
    ...['-I.', `-I${folder}`, `-DWITH_HOOKS=${Number(module.counted ?? false)}`],
    ...['-msimd128', ...(isRelaxed(module) ? ['-mrelaxed-simd'] : [])],
  ]
}

// Vector code is written by hand, and loops are unrolled only where the source says so. Without
// builtins, loops stay loops instead of becoming memory.copy, which engines call out for.
const OPTIMISE = [
  ...['-O3', '-fno-vectorize', '-fno-slp-vectorize', '-fno-unroll-loops', '-fno-builtin'],
  ...['-mllvm', '-pragma-unroll-threshold=1000000'],
]

/** Compiles a module as it is shipped: no imports, no library, fixed memory. */
export async function compile(module: WasmModule, folder: string, output: string): Promise<void> {
  const object = join(folder, 'module.o')
  const flags = [...prepareSource(module, folder), ...OPTIMISE]
  await runTool('emcc', [...flags, '-c', module.entry, '-o', object])
  mkdirSync(dirname(output), { recursive: true })
  await runTool('wasm-ld', [
    ...[object, '-o', output, '--no-entry', '--strip-all', '--compress-relocations'],
    ...['--no-growable-memory', '--stack-first', '-z', `stack-size=${module.stackBytes}`],
  ])
}
