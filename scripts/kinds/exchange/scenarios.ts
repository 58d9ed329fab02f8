/** Every way to call an exchange module with a secret. */
import {
  BATCH_CAPACITY,
  SMALLEST_BATCH,
  SMALLEST_FIXED_BATCH,
} from '../../../src/crypto/common/layout.js'
import type { Exports } from '../../evidence/check.js'
import {
  noise,
  orderOf,
  outcome,
  range,
  type Scenario,
  secretsBelow,
} from '../../evidence/scenarios.js'
import { numberOf, type WasmModule } from '../../wasm/module.js'

export const isMontgomery = ({ entry }: WasmModule): boolean => entry === 'entry/xdh.c'

/** Enough to take the path with shared inversions; an odd number leaves a lane over. */
const LARGE_BATCH = (SMALLEST_BATCH + 16) | 1

/** Counts of scalars on either side of the one from which they share their inversions. */
export const FIXED_COUNTS = [3, SMALLEST_FIXED_BATCH | 1]

/** Records that hold `scalar` in the first and the last place, and fixed scalars between. */
export const scalarRecords = (scalar: Uint8Array, count: number): Buffer[] =>
  range(count).map((i) => {
    const own = i === 0 || i === count - 1
    return Buffer.of(0, ...(own ? scalar : noise(`scalar ${i}`, scalar.length).fill(0, 0, 2)))
  })

export function curveScenarios(wasm: Exports, module: WasmModule): Scenario[] {
  const size = numberOf(module, 'FIELD_BYTES')
  const recordBytes = numberOf(module, 'RECORD_BYTES')
  const [secretAddress, records] = [wasm.call('secret_address'), wasm.call('records_address')]
  const isBinary = module.entry === 'entry/binary_ecdh.c'
  const isXOnly = isMontgomery(module)
  const inputForms = isXOnly ? [0] : isBinary ? [4, 2, 1] : [4, 2]
  const outputForms = [...new Set([0, ...inputForms])]
  const cofactors = isBinary ? [0, 1] : [0]
  const { few, many } = secretsBelow(isXOnly ? 1n << BigInt(8 * size) : orderOf(module), size)

  function call(name: string, args: number[], secret: Uint8Array, points: Uint8Array[]): string {
    wasm.memory.set(secret, secretAddress)
    for (const [i, point] of points.entries()) wasm.memory.set(point, records + i * recordBytes)
    const status = wasm.call(name, ...args) ?? 0
    if (name === 'secret_from_seed') return outcome(wasm, status, secretAddress, size)
    return outcome(wasm, status, records, Math.max(1, points.length) * recordBytes)
  }
  const scenario = (
    name: string,
    args: number[],
    secrets: Buffer[],
    points: Uint8Array[] = [],
  ) => ({
    name: `${name}(${args.join(', ')})${points[0] ? ` on form ${points[0][0]}` : ''}`,
    secrets,
    run: (secret: Uint8Array) => call(name, args, secret, points),
  })
  function point(form: number, index: number): Uint8Array {
    const secret = noise(`peer ${index}`, size).fill(0, 0, 2)
    const [status, record = ''] = call('public_key', [form], secret, []).split(' ')
    if (status !== '0') throw new Error(`public_key gave status ${status}`)
    wasm.call('wipe')
    return Buffer.from(record, 'hex')
  }
  // Off the curve, out of range or of low order.
  const invalid = [0, 255].map((byte) => new Uint8Array(recordBytes).fill(byte).fill(4, 0, 1))
  const valid = inputForms.map(point)
  const batch = (count: number) =>
    range(count).map((i) => [...valid, ...invalid][i % (valid.length + 2)] as Uint8Array)

  // A full batch runs to the end of every array. The smallest curve of each entry file tries one.
  const reachesCapacity = size <= (isXOnly ? 32 : 24)

  /** The exports of entry/prepared.h. */
  function preparedScenarios(): Scenario[] {
    const prepare = (peer: Uint8Array) => scenario('prepare', [], few.slice(0, 2), [peer])
    const inRecords = (name: string, count: number, to: number, secrets = few) => ({
      name: `${name}(${count}, ${to})`,
      secrets,
      run: (secret: Uint8Array) =>
        call(name, [count, to], new Uint8Array(), scalarRecords(secret, count)),
    })
    for (const name of ['prepared_address', 'prepared_end_address']) wasm.call(name)
    // These tables stay for all that follow, since an invalid peer leaves them as they are.
    const peer = valid[0] as Uint8Array
    call('prepare', [], new Uint8Array(), [peer])
    wasm.call('wipe')
    const to = outputForms.at(-1) as number
    return [
      ...[...invalid, peer].map(prepare),
      ...outputForms.map((form) => scenario('multiply_prepared', [form], form === 0 ? many : few)),
      ...FIXED_COUNTS.flatMap((count) => [
        inRecords('public_keys', count, to),
        inRecords('multiply_prepared_batch', count, 0),
      ]),
      ...(reachesCapacity ? [inRecords('public_keys', BATCH_CAPACITY, to, few.slice(0, 3))] : []),
    ]
  }

  const seedBytes = numberOf(module, 'SEED_BYTES')
  const seeds = [orderOf(module) - 1n, 1n << BigInt(8 * seedBytes)].flatMap(
    (n) => secretsBelow(n, seedBytes).few,
  )
  return [
    scenario('check_secret', [], many),
    ...(!isXOnly ? [scenario('secret_from_seed', [], seeds)] : []),
    ...outputForms.flatMap((to) => [
      scenario('public_key', [to], to === 0 ? many : few),
      ...valid.flatMap((peer, i) =>
        cofactors.map((h) => scenario('multiply', [to, h], to + i + h === 0 ? many : few, [peer])),
      ),
    ]),
    ...invalid.map((peer) => scenario('multiply', [0, 0], few, [peer])),
    ...cofactors.map((h) => scenario('multiply_batch', [5, h], few, batch(5))),
    scenario('multiply_batch', [LARGE_BATCH, 0], few, batch(LARGE_BATCH)),
    ...(reachesCapacity
      ? [scenario('multiply_batch', [BATCH_CAPACITY, 0], few, batch(BATCH_CAPACITY))]
      : []),
    ...(wasm.has('multiply_whole_batch')
      ? [
          scenario('multiply_whole_batch', [5, 4], few, batch(5)),
          scenario('multiply_whole_batch', [LARGE_BATCH, 2], few, batch(LARGE_BATCH)),
        ]
      : []),
    ...(wasm.has('prepare') ? preparedScenarios() : []),
    // Here the point is the secret: it may be a shared one.
    ...(isXOnly ? [] : inputForms).flatMap((from) => {
      const points = range(8).map((i) => point(from, i))
      return outputForms.map((to) => ({
        name: `convert(${to}) on form ${from}`,
        secrets: points,
        run: (secret: Uint8Array) => call('convert', [to], new Uint8Array(), [secret]),
      }))
    }),
  ]
}
