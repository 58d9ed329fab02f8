/** Every way to call a module with a secret, and the secrets to try. */
import { createHash } from 'node:crypto'
import type { WasmModule } from '../wasm/module.js'
import { bitLength, toHex } from '../wasm/numbers.js'
import { constantOf, type Exports } from './check.js'

/** One call, with all that is public fixed. */
export interface Scenario {
  readonly name: string
  readonly secrets: readonly Uint8Array[]
  /** Writes the inputs, makes the call and returns its status and output. It does not wipe. */
  run(secret: Uint8Array): string
}

/** The same bytes on every run. */
export const noise = (label: string, length: number): Buffer =>
  createHash('shake256', { outputLength: length }).update(label).digest()

export const bigEndian = (value: bigint, length: number) => Buffer.from(toHex(value, length), 'hex')
const integerOf = (bytes: Buffer) => BigInt(`0x${bytes.toString('hex')}`)
const range = (count: number) => Array.from({ length: count }, (_, i) => i)
export const numberOf = (module: WasmModule, name: string) => Number(constantOf(module, name))

/**
 * Secrets below n. `few` has a random one, the ends and middle of the range, sparse and dense ones,
 * and three that are out of range. `many` adds more random ones and all that lie within two
 * windows of either end, where the last addition meets equal or opposite points.
 */
function secretsBelow(n: bigint, length: number): { few: Buffer[]; many: Buffer[] } {
  const random = (i: number) => (integerOf(noise(`secret ${i}`, length + 8)) % (n - 1n)) + 1n
  const top = 1n << BigInt(bitLength(n) - 2)
  const full = (1n << BigInt(8 * length)) - 1n
  const few = [random(0), 1n, 2n, n - 1n, n - 2n, n / 2n, top, top - 1n, top / 3n, 0n, n, full]
  const many = [
    ...few,
    ...range(64).flatMap((i) => [BigInt(i + 3), n - BigInt(i + 3), random(i + 1)]),
  ]
  const encode = (values: bigint[]) => values.map((value) => bigEndian(value & full, length))
  return { few: encode(few), many: encode(many) }
}

function orderOf(module: WasmModule): bigint {
  const digits = constantOf(module, 'ORDER_DIGITS')?.match(/\d+/g) ?? []
  return digits.reduceRight((sum, digit) => (sum << 30n) + BigInt(digit), 0n)
}

export const outcome = (wasm: Exports, status: number, address: number, length: number) =>
  `${status} ${Buffer.from(wasm.memory.subarray(address, address + length)).toString('hex')}`

/** Enough to take the path with shared inversions; an odd number leaves a lane over. */
const LARGE_BATCH = 65

function curveScenarios(wasm: Exports, module: WasmModule): Scenario[] {
  const size = numberOf(module, 'FIELD_BYTES')
  const recordBytes = 1 + 2 * size
  const [secretAddress, records] = [wasm.call('secret_address'), wasm.call('records_address')]
  const isBinary = constantOf(module, 'COFACTOR') !== undefined
  const isX25519 = !wasm.has('convert')
  const inputForms = isX25519 ? [0] : isBinary ? [4, 2, 1] : [4, 2]
  const outputForms = [...new Set([0, ...inputForms])]
  const cofactors = isBinary ? [0, 1] : [0]
  const { few, many } = secretsBelow(isX25519 ? 1n << 256n : orderOf(module), size)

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
  const capacity = wasm.call('batch_capacity')
  const reachesCapacity = isX25519 || size <= 24

  const seedBytes = size + Math.ceil(size / 2)
  const seeds = [orderOf(module) - 1n, 1n << BigInt(8 * seedBytes)].flatMap(
    (n) => secretsBelow(n, seedBytes).few,
  )
  return [
    scenario('check_secret', [], many),
    ...(wasm.has('secret_from_seed') ? [scenario('secret_from_seed', [], seeds)] : []),
    ...outputForms.flatMap((to) => [
      scenario('public_key', [to], to === 0 ? many : few),
      ...valid.flatMap((peer, i) =>
        cofactors.map((h) => scenario('multiply', [to, h], to + i + h === 0 ? many : few, [peer])),
      ),
    ]),
    ...invalid.map((peer) => scenario('multiply', [0, 0], few, [peer])),
    ...cofactors.map((h) => scenario('multiply_batch', [5, h], few, batch(5))),
    scenario('multiply_batch', [LARGE_BATCH, 0], few, batch(LARGE_BATCH)),
    ...(reachesCapacity ? [scenario('multiply_batch', [capacity, 0], few, batch(capacity))] : []),
    // Here the point is the secret: it may be a shared one.
    ...(isX25519 ? [] : inputForms).flatMap((from) => {
      const points = range(8).map((i) => point(from, i))
      return outputForms.map((to) => ({
        name: `convert(${to}) on form ${from}`,
        secrets: points,
        run: (secret: Uint8Array) => call('convert', [to], new Uint8Array(), [secret]),
      }))
    }),
  ]
}

function sidhScenarios(wasm: Exports, module: WasmModule): Scenario[] {
  const [secretAddress, key] = [wasm.call('secret_address'), wasm.call('key_address')]
  const keyBytes = 6 * numberOf(module, 'FIELD_BYTES')
  function secretsOf(isBob: number): Buffer[] {
    const bits = numberOf(module, isBob ? 'BOB_SECRET_BITS' : 'ALICE_SECRET_BITS')
    const length = Math.ceil(bits / 8)
    const top = (1n << BigInt(bits)) - 1n
    const values = [integerOf(noise('secret', length)) & top, 0n, 1n, top]
    return values.map((value) => bigEndian(value, length).reverse())
  }
  function call(name: string, isBob: number, secret: Uint8Array, peer: Uint8Array): string {
    wasm.memory.set(secret, secretAddress)
    wasm.memory.set(peer, key)
    const status = wasm.call(name, isBob)
    if (status !== 0) throw new Error(`${name} gave status ${status}`)
    return outcome(wasm, status, key, keyBytes)
  }
  return [0, 1].flatMap((isBob) => {
    const other = call('public_key', 1 - isBob, Uint8Array.of(7), new Uint8Array())
    const peer = Buffer.from(other.slice(2), 'hex')
    wasm.call('wipe')
    return ['public_key', 'shared_secret'].map((name) => ({
      name: `${name}(${isBob})`,
      secrets: secretsOf(isBob),
      run: (secret: Uint8Array) => call(name, isBob, secret, peer),
    }))
  })
}

export const scenariosOf = (wasm: Exports, module: WasmModule): Scenario[] =>
  wasm.has('shared_secret') ? sidhScenarios(wasm, module) : curveScenarios(wasm, module)
