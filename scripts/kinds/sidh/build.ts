/** SIDH: for each prime, the exchange on two back ends, the lab's two modules, and Fp2 for tests. */
import {
  type SidhRecord,
  type SidhRole,
  sidhFieldBytes,
  sidhPrime,
  sidhRecords,
  sidhSecretBits,
} from '../../../src/catalog/sidh.js'
import { digitsOf, invert } from '../../../src/study/lab/fields/numbers.js'
import { failures, publicKeyBytes } from '../../../src/study/sidh/layout.js'
import { arrayOf, type Constants, prefixed, statusConstants } from '../../wasm/constants.js'
import { traceConstants } from '../../wasm/layouts.js'
import type { Kind, WasmModule } from '../../wasm/module.js'
import { type PairedBackEnd, sidhFieldBuild } from './field.js'
import { optimalStrategy, type StepCosts } from './strategy.js'

/** With the reduction, a product in Fp2 takes about 1.4 squares. Strategies hardly feel the ratio. */
const cost = (products: number, squares: number) => 3 * products + 2 * squares

/** From the formulas in wasm/protocol/sidh. Alice multiplies by 4, which is two doublings. */
const stepCosts: Record<SidhRole, StepCosts> = {
  alice: { multiply: 2 * cost(4, 2), map: cost(6, 2) },
  bob: { multiply: cost(7, 5), map: cost(4, 2) },
}

function partyOf({ parameters, bases }: SidhRecord, role: SidhRole) {
  const steps = role === 'alice' ? parameters.twos / 2 : parameters.threes
  const secretBits = sidhSecretBits(parameters, role)
  const { splits, depth } = optimalStrategy(steps, stepCosts[role])
  const basis = bases[role].flatMap((value) => digitsOf(value, 8, sidhFieldBytes(parameters)))
  const constants = prefixed(role.toUpperCase(), {
    steps,
    'secret-bits': secretBits,
    splits: arrayOf('uint8_t', splits),
    basis: arrayOf('uint8_t', basis),
  })
  return { constants, depth, secretBytes: Math.ceil(secretBits / 8) }
}

function constantsOf(record: SidhRecord, backEnd: PairedBackEnd): Constants {
  const { integer, fused } = record
  const p = sidhPrime(record.parameters)
  const field = sidhFieldBuild(p, backEnd === 'fused' ? fused : integer, backEnd)
  const [alice, bob] = [partyOf(record, 'alice'), partyOf(record, 'bob')]
  return {
    ...field.constants,
    FE_TWO: field.element(2n),
    FE_SIXTEEN: field.element(16n),
    FE_HALF: field.element(invert(2n, p)),
    FE_QUARTER: field.element(invert(4n, p)),
    ...alice.constants,
    ...bob.constants,
    ...statusConstants(failures),
    PUBLIC_KEY_BYTES: publicKeyBytes(record.parameters),
    WALK_DEPTH: Math.max(alice.depth, bob.depth),
    SECRET_BYTES: Math.max(alice.secretBytes, bob.secretBytes),
  }
}

function modulesOf(record: SidhRecord): WasmModule[] {
  const prefix = `sidh/${record.parameters.name}`
  const module = (name: string, entry: string, constants: Constants): WasmModule => ({
    name,
    kind: 'sidh',
    // The protocol is broken, but its cost is worth knowing only for code that hides its secret.
    secrecy: entry === 'sidh' ? 'constant-time' : 'none',
    entry: `entry/${entry}.c`,
    constants,
    stackBytes: 32768,
    counted: entry === 'sidh_counted',
  })
  const baseline = constantsOf(record, 'simd')
  const relaxed = constantsOf(record, 'fused')
  return [
    module(prefix, 'sidh', baseline),
    module(`${prefix}-relaxed`, 'sidh', relaxed),
    module(`${prefix}-operations`, 'sidh_operations', baseline),
    module(`${prefix}-counted`, 'sidh_counted', { ...baseline, ...traceConstants }),
    module(`test/${prefix}-field`, 'sidh_field_test', baseline),
    module(`test/${prefix}-field-relaxed`, 'sidh_field_test', relaxed),
  ]
}

export default { modules: sidhRecords.flatMap(modulesOf), packed: true } satisfies Kind
