/** SIDH: for each prime, the exchange on two back ends, the lab's two modules, and Fp2 for tests. */
import {
  type SidhRecord,
  type SidhRole,
  sidhFieldBytes,
  sidhPrime,
  sidhRecords,
  sidhRoles,
  sidhSecretBits,
} from '../../../src/catalog/sidh.js'
import { constantArray, defines } from '../header.js'
import type { Family, WasmModule } from '../module.js'
import { digitsOf, invert } from '../numbers.js'
import { type PairedBackEnd, sidhFieldHeader } from '../sidh-field.js'
import { optimalStrategy, type StepCosts } from '../sidh-strategy.js'

/** With the reduction, a product in Fp2 takes about as long as one and a half squares. */
const cost = (products: number, squares: number) => 3 * products + 2 * squares

/** From the formulas in wasm/protocol/sidh. Alice multiplies by 4, which is two doublings. */
const stepCosts: Record<SidhRole, StepCosts> = {
  alice: { multiply: 2 * cost(4, 2), map: cost(6, 2) },
  bob: { multiply: cost(7, 5), map: cost(4, 2) },
}

function partyOf({ parameters, bases }: SidhRecord, role: SidhRole) {
  const prefix = role.toUpperCase()
  const steps = role === 'alice' ? parameters.twos / 2 : parameters.threes
  const secretBits = sidhSecretBits(parameters, role)
  const { splits, depth } = optimalStrategy(steps, stepCosts[role])
  const basis = bases[role].flatMap((value) => digitsOf(value, 8, sidhFieldBytes(parameters)))
  const lines = [
    ...defines({ [`${prefix}_STEPS`]: steps, [`${prefix}_SECRET_BITS`]: secretBits }),
    constantArray('uint8_t', `${prefix}_SPLITS`, splits),
    constantArray('uint8_t', `${prefix}_BASIS`, basis),
  ]
  return { lines, depth, secretBytes: Math.ceil(secretBits / 8) }
}

function constantsOf(record: SidhRecord, backEnd: PairedBackEnd): string[] {
  const { integer, fused } = record
  const p = sidhPrime(record.parameters)
  const field = sidhFieldHeader(p, backEnd === 'fused' ? fused : integer, backEnd)
  const parties = sidhRoles.map((role) => partyOf(record, role))
  return [
    ...field.lines,
    field.element('FE_TWO', 2n),
    field.element('FE_SIXTEEN', 16n),
    field.element('FE_HALF', invert(2n, p)),
    field.element('FE_QUARTER', invert(4n, p)),
    ...parties.flatMap(({ lines }) => lines),
    ...defines({
      WALK_DEPTH: Math.max(...parties.map(({ depth }) => depth)),
      SECRET_BYTES: Math.max(...parties.map(({ secretBytes }) => secretBytes)),
    }),
  ]
}

function modulesOf(record: SidhRecord): WasmModule[] {
  const prefix = `sidh/${record.parameters.name}`
  const module = (name: string, entry: string, constants: string[]): WasmModule => ({
    name,
    entry: `entry/${entry}.c`,
    constants,
    stackBytes: 32768,
  })
  const baseline = constantsOf(record, 'simd')
  const relaxed = constantsOf(record, 'fused')
  return [
    module(prefix, 'sidh', baseline),
    module(`${prefix}-relaxed`, 'sidh', relaxed),
    module(`${prefix}-operations`, 'sidh_operations', baseline),
    module(`${prefix}-counted`, 'sidh_counted', [...baseline, ...defines({ WITH_HOOKS: true })]),
    module(`test/${prefix}-field`, 'sidh_field_test', baseline),
    module(`test/${prefix}-field-relaxed`, 'sidh_field_test', relaxed),
  ]
}

export default { modules: sidhRecords.flatMap(modulesOf) } satisfies Family
