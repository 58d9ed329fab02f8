/** How the evidence suites drive a points module. */
import { BATCH_CAPACITY } from '../../../src/crypto/common/layout.js'
import { scalarOperations } from '../../../src/crypto/points/layout.js'
import { ALL_ZERO, untilFixed } from '../../evidence/bounds-driving.js'
import type { Exports } from '../../evidence/check.js'
import { type Driver, fieldProductOpcode } from '../../evidence/driver.js'
import {
  bigEndian,
  orderOf,
  outcome,
  range,
  type Scenario,
  secretsBelow,
} from '../../evidence/scenarios.js'
import { numberOf, type WasmModule } from '../../wasm/module.js'
import { FIXED_COUNTS, scalarRecords } from '../exchange/scenarios.js'

interface Inputs {
  secret?: Uint8Array
  base?: Uint8Array
  records?: Uint8Array[]
}

function scenarios(wasm: Exports, module: WasmModule): Scenario[] {
  const size = numberOf(module, 'FIELD_BYTES')
  const recordBytes = numberOf(module, 'RECORD_BYTES')
  const [secretAt, baseAt, recordsAt] = ['secret', 'base', 'records'].map((name) =>
    wasm.call(`${name}_address`),
  ) as [number, number, number]
  const n = orderOf(module)
  const { few, many } = secretsBelow(n, size)

  function call(name: string, args: number[], { secret, base, records = [] }: Inputs): string {
    if (secret) wasm.memory.set(secret, secretAt)
    if (base) wasm.memory.set(base, baseAt)
    for (const [i, record] of records.entries())
      wasm.memory.set(record, recordsAt + i * recordBytes)
    const status = wasm.call(name, ...args)
    if (name === 'scalar') return outcome(wasm, status, secretAt, size)
    if (name === 'sum') return outcome(wasm, status, baseAt, recordBytes)
    return outcome(wasm, status, recordsAt, records.length * recordBytes)
  }
  const scenario = (
    name: string,
    args: number[],
    secrets: readonly Uint8Array[],
    inputs: (secret: Uint8Array) => Inputs,
  ): Scenario => ({
    name: `${name}(${args.join(', ')})`,
    secrets,
    run: (secret) => call(name, args, inputs(secret)),
  })
  /** k·G, uncompressed, with the tag of this form. */
  function point(k: bigint, form = 4): Buffer {
    const records = scalarRecords(bigEndian(k, size), 1)
    const record = Buffer.from(call('add_tweaks', [1, 0, 4], { records }).slice(2), 'hex')
    wasm.call('wipe')
    return record.fill(form === 4 ? 4 : 2 + ((record.at(-1) as number) & 1), 0, 1)
  }

  // With G for the base, the scalars 1, n - 1 and 0 meet an equal point, its negative and none.
  const generator = point(1n)
  return [
    ...[4, 2].flatMap((form) => {
      const base = point(1n, form)
      const points = [1n, n - 1n, 2n, n / 3n].map((k) => point(k, form))
      return [
        scenario('multiply', [form], form === 4 ? many : few, (secret) => ({
          secret,
          records: [base],
        })),
        scenario('negate', [form], points, (secret) => ({ records: [secret] })),
        ...[2, 3].map((count) =>
          scenario('sum', [count, form], points, (secret) => ({
            records: [base, secret, base].slice(0, count),
          })),
        ),
        ...FIXED_COUNTS.map((count) =>
          scenario('add_tweaks', [count, 1, form], few, (secret) => ({
            base,
            records: scalarRecords(secret, count),
          })),
        ),
      ]
    }),
    ...[...FIXED_COUNTS, BATCH_CAPACITY].map((count) =>
      scenario('add_tweaks', [count, 0, 0], few, (secret) => ({
        records: scalarRecords(secret, count),
      })),
    ),
    scenario('sum', [BATCH_CAPACITY, 0], [generator, point(2n)], (secret) => ({
      records: range(BATCH_CAPACITY).map(() => secret),
    })),
    ...scalarOperations.map((_, operation) =>
      scenario('scalar', [operation], many, (secret) => ({
        secret,
        records: scalarRecords(secret, 1),
      })),
    ),
  ]
}

function onBounds(wasm: Exports, module: WasmModule): RegExp {
  const records = wasm.call('records_address')
  // No status is demanded: on bounds every result counts as the identity, and no call ends early.
  function run(tag: number, name: string, ...args: number[]): void {
    wasm.call('wipe')
    wasm.memory[wasm.call('base_address')] = tag
    for (const i of range(BATCH_CAPACITY))
      wasm.memory[records + i * numberOf(module, 'RECORD_BYTES')] = tag
    wasm.call(name, ...args)
  }
  const [fewTweaks = 0, manyTweaks = 0] = FIXED_COUNTS
  wasm.call('bounds_answer', ALL_ZERO) // every point is then on its curve
  for (const tag of [2, 4]) {
    run(tag, 'multiply', 4)
    run(tag, 'negate', 4)
    run(tag, 'sum', tag === 4 ? BATCH_CAPACITY : 7, 4)
    for (const hasBase of [0, 1]) run(tag, 'add_tweaks', fewTweaks, hasBase, 4)
  }
  // With products pooled, one batch stands for those of every size.
  wasm.call('bounds_pool', 1)
  untilFixed(() => {
    for (const hasBase of [0, 1]) run(hasBase ? 2 : 4, 'add_tweaks', manyTweaks, hasBase, 4)
    return wasm.call('bounds_pool', 1) !== 0
  })
  return /^scalar$/ // which does no field arithmetic
}

export default { scenarios, productOpcode: fieldProductOpcode, onBounds } satisfies Driver
