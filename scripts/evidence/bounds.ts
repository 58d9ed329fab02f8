/**
 * No limb or column overflows, whatever the inputs: each prime-field module's own C runs over the
 * back ends of wasm/check, which hold worst-case intervals in place of numbers.
 */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { allModules } from '../wasm/all.js'
import type { WasmModule } from '../wasm/module.js'
import { prepareSource, wasmFolder } from '../wasm/toolchain.js'
import { driveOnBounds } from './bounds-drivers.js'
import { type Check, constantOf, Exports, Finding, inScratchFolder, mustFind } from './check.js'
import { compileFreestanding } from './freestanding.js'
import { MODELS, modelChecks } from './models.js'

function overBounds(module: WasmModule): WasmModule {
  const real = constantOf(module, 'FE_BACK_END') ?? ''
  const backEnd = MODELS.find((entry) => real === `"field/prime/words/${entry.real}"`)
  if (!backEnd) throw new Error(`wasm/check has no counterpart of ${real}`)
  const constants = [
    ...module.constants.filter((line) => !/^#(define|undef) FE_(BACK_END|REDUCTION)\b/.test(line)),
    `#define FE_BACK_END "check/${backEnd.model}"`,
    `#define REAL_LANES ${backEnd.lanes}`,
    '#define FE_REDUCTION "check/reduce.h"',
    `#define REAL_REDUCTION ${constantOf(module, 'FE_REDUCTION')}`,
  ]
  return { ...module, name: 'bounds', constants }
}

/** Puts a copy of the header in `folder`, with a plain copy in place of its first carry. */
function removeCarry(header: string, folder: string): void {
  const source = readFileSync(join(wasmFolder, header), 'utf8')
  const mutant = source.replace(/\bfe_(carry|shrink)\(/, 'fe_copy(')
  if (mutant === source) throw new Error(`${header} has no carry to remove`)
  mkdirSync(dirname(join(folder, header)), { recursive: true })
  writeFileSync(join(folder, header), mutant)
}

function compileOverBounds(module: WasmModule, withoutCarryIn?: string) {
  return inScratchFolder((folder) => {
    if (withoutCarryIn) removeCarry(withoutCarryIn, folder)
    const flags = ['-O1', `-I${folder}`, ...prepareSource(overBounds(module), folder)]
    return compileFreestanding('check/bounds.c', [...flags, `-DENTRY="${module.entry}"`], folder)
  })
}

/** The C functions that are running, outermost first. */
function place(): string {
  Error.stackTraceLimit = 40
  const frames = new Error().stack?.matchAll(/at (?:\S+\.)?(\w+) \(wasm:/g) ?? []
  return Array.from(frames, ([, name]) => name)
    .reverse()
    .join(' > ')
}

async function checkBounds(module: WasmModule, withoutCarryIn?: string): Promise<string> {
  const refute = (claim: number, reached: number, limit: number) => {
    const text = Buffer.from(wasm.memory.subarray(claim, wasm.memory.indexOf(0, claim)))
    const figures = limit > 0 ? ` (${(reached / limit).toPrecision(4)} times the limit)` : ''
    throw new Finding(`cannot show that ${text}${figures} in ${place()}`)
  }
  const compiled = await compileOverBounds(module, withoutCarryIn)
  const wasm: Exports = new Exports(new WebAssembly.Instance(compiled, { env: { refute } }))
  driveOnBounds(wasm, module)
  const peak = (kind: number) => `${(100 * wasm.call('bounds_peak', kind)).toFixed(1)} %`
  return `limbs reach ${peak(0)} of their range, columns ${peak(1)}`
}

/** Toy fields are too small for intervals, and tests try all their values. */
const modules = allModules.filter(
  (module) =>
    constantOf(module, 'FE_BACK_END') &&
    !constantOf(module, 'WITH_HOOKS') && // the same formulas, counted
    !module.name.startsWith('test/'),
)

/** A header with a needed carry, and the first module that matches, which must miss it. */
const CONTROLS: readonly (readonly [string, (module: WasmModule) => boolean])[] = [
  ['curve/weierstrass/batch_affine.h', ({ name }) => name === 'p192'],
  ['curve/weierstrass/batch_affine.h', ({ name }) => name === 'p256-relaxed'],
  ['field/fp2.h', ({ name }) => name === 'sidh/p503'],
  ['lab/point/prime_affine.h', ({ entry }) => entry === 'entry/lab_prime.c'],
]

export const boundsChecks: readonly Check[] = [
  ...modelChecks,
  ...modules.map((module) => ({ module: module.name, run: () => checkBounds(module) })),
  ...CONTROLS.map(([header, matches]) => {
    const module = modules.find(matches)
    return {
      module: module?.name ?? header,
      control: `a carry removed from ${header}`,
      run() {
        if (!module) throw new Error('no module uses this header')
        return mustFind(/cannot show|still grow/, () => checkBounds(module, header))
      },
    }
  }),
]
