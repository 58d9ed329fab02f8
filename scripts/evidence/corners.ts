/** The integers behind scalars and inversions overflow nowhere within their contracts. */
import { join } from 'node:path'
import type { WasmModule } from '../wasm/module.js'
import { prepareSource, runTool } from '../wasm/toolchain.js'
import { type Check, Exports, Finding, inScratchFolder, mustFind } from './check.js'
import { isOverPrimeField } from './driver.js'
import { compileFreestanding } from './freestanding.js'
import { moduleNamed, secretModules } from './modules.js'

/** What safegcd.h allows the multiples of p in a transition. */
const MULTIPLE_BITS = 31

// Unoptimised, so that no sum is dropped for want of a reader.
const TRAP = ['-O0', '-fsanitize=signed-integer-overflow', '-fsanitize-trap=all']

async function callTrapping(module: WasmModule, name: string, argument: number): Promise<number> {
  // Checking a 64-bit product takes a 128-bit one, from the compiler's library.
  const cache = (await runTool('em-config', ['CACHE'])).trim()
  const library = join(cache, 'sysroot/lib/wasm32-emscripten/libcompiler_rt.a')
  const compiled = await inScratchFolder((folder) => {
    const flags = [...prepareSource(module, folder), ...TRAP, library]
    return compileFreestanding('check/corners.c', flags, folder)
  })
  try {
    return new Exports(new WebAssembly.Instance(compiled)).call(name, argument)
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error
    throw new Finding(`a sum overflows (${error.message})`)
  }
}

async function checkCorners(module: WasmModule, multipleBits: number): Promise<string> {
  const corners = await callTrapping(module, 'try_corners', multipleBits)
  return `no sum overflows at any of ${corners} corners`
}

/** Divsteps are the same in every field. */
async function checkDivsteps(f: number): Promise<string> {
  const tried = await callTrapping(moduleNamed('p256'), 'try_half_rounds', f)
  if (tried === 0) throw new Finding('a matrix differs from the definition, or exceeds its bound')
  return `all ${tried} matrices of a half round are right and within their bound`
}

export const cornerChecks: readonly Check[] = [
  ...secretModules
    .filter(isOverPrimeField)
    .map((module) => ({ module: module.name, run: () => checkCorners(module, MULTIPLE_BITS) })),
  {
    module: 'p256',
    control: 'multiples four times too large',
    run: () => mustFind(/unreachable/, () => checkCorners(moduleNamed('p256'), MULTIPLE_BITS + 2)),
  },
  { module: 'divsteps', run: () => checkDivsteps(2 ** 15 - 1) },
  {
    module: 'divsteps',
    control: 'an even f',
    run: () => mustFind(/differs/, () => checkDivsteps(2)),
  },
]
