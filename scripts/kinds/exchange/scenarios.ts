/** Every way to call an exchange module with a secret. */
import { BATCH_CAPACITY, SMALLEST_BATCH } from '../../../src/crypto/exchange/layout.js'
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
