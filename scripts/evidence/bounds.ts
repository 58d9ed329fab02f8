/**
 * No limb or column overflows, whatever the inputs: each prime-field module's own C runs over the
 * back ends of wasm/check, which hold worst-case intervals in place of numbers.
 */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { WasmModule } from '../wasm/module.js'
import { prepareSource, wasmFolder } from '../wasm/toolchain.js'
import { type Check, Exports, Finding, inScratchFolder, mustFind } from './check.js'
import { type Driver, isOverPrimeField } from './driver.js'
import { driverPart } from './drivers.js'
import { compileFreestanding } from './freestanding.js'
import { MODELS, modelChecks } from './models.js'
import { moduleNamed, shippedModules } from './modules.js'

function overBounds(module: WasmModule): WasmModule {
  const { FE_BACK_END: real, FE_REDUCTION = '' } = module.constants
  const backEnd = MODELS.find((entry) => real === `field/prime/words/${entry.real}`)
  if (!backEnd) throw new Error(`wasm/check has no counterpart of ${real}`)
  const constants = {
    ...module.constants,
    FE_BACK_END: `check/${backEnd.model}`,
    REAL_LANES: backEnd.lanes,
    FE_REDUCTION: 'check/reduce.h',
    REAL_REDUCTION: FE_REDUCTION,
  }
  return { ...module, name: 'bounds', constants }
}

/** A fault to plant in a header, at the first place that matches. */
interface Fault {
  readonly header: string
  readonly original: RegExp
  readonly faulty: string
}

/** Puts a copy of the header, with its fault, in `folder`. */
function plant({ header, original, faulty }: Fault, folder: string): void {
  const source = readFileSync(join(wasmFolder, header), 'utf8')
  const mutant = source.replace(original, faulty)
  if (mutant === source) throw new Error(`Nothing in ${header} matches ${original}`)
  mkdirSync(dirname(join(folder, header)), { recursive: true })
  writeFileSync(join(folder, header), mutant)
}

function compileOverBounds(module: WasmModule, fault?: Fault) {
  return inScratchFolder((folder) => {
    if (fault) plant(fault, folder)
    const flags = [
      '-O1',
      `-I${folder}`,
      '-Icheck/bounded',
      ...prepareSource(overBounds(module), folder),
    ]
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

/** Starts a build of wasm/check, in which a call of `refute` becomes a finding. */
export function instantiateRefuting(compiled: WebAssembly.Module): Exports {
  const refute = (claim: number, reached: number, limit: number) => {
    const text = Buffer.from(wasm.memory.subarray(claim, wasm.memory.indexOf(0, claim)))
    const figures = limit > 0 ? ` (${(reached / limit).toPrecision(4)} times the limit)` : ''
    throw new Finding(`cannot show that ${text}${figures} in ${place()}`)
  }
  const wasm: Exports = new Exports(new WebAssembly.Instance(compiled, { env: { refute } }))
  return wasm
}

type Driving = NonNullable<Driver['onBounds']>

async function checkBounds(
  module: WasmModule,
  fault?: Fault,
  drive: Driving = driverPart(module, 'onBounds'),
): Promise<string> {
  const wasm = instantiateRefuting(await compileOverBounds(module, fault))
  const exempt = drive(wasm, module)
  wasm.demandAllCalled(new RegExp(`^(bounds_.*|.*_address)$|${exempt.source}`))
  const peak = (kind: number) => `${(100 * wasm.call('bounds_peak', kind)).toFixed(1)} %`
  return `limbs reach ${peak(0)} of their range, columns ${peak(1)}`
}

/** A check that must find this fault, which is planted in the module. */
export const boundsControl = (name: string, control: string, fault: Fault): Check => ({
  module: name,
  control,
  run: () => mustFind(/cannot show|still grow/, () => checkBounds(moduleNamed(name), fault)),
})

/** A check that must find an overflow when the module is driven past its contract. */
export const drivingControl = (name: string, control: string, drive: Driving): Check => ({
  module: name,
  control,
  run: () => mustFind(/cannot show/, () => checkBounds(moduleNamed(name), undefined, drive)),
})

/** The control in which a plain copy takes the place of the header's first carry. */
export const carryControl = (name: string, header: string): Check =>
  boundsControl(name, `a carry removed from ${header}`, {
    header,
    original: /\bfe_(carry|shrink)\(/,
    faulty: 'fe_copy(',
  })

/** Counted builds have the same formulas. Toy fields, whose every value tests try, are not shipped. */
const modules = shippedModules.filter((module) => isOverPrimeField(module) && !module.counted)

export const boundsChecks: readonly Check[] = [
  ...modelChecks,
  ...modules.map((module) => ({ module: module.name, run: () => checkBounds(module) })),
]
