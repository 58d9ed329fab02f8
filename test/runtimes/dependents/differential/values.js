/**
 * Arguments for the differential test. Each is a function that makes the value afresh, for noble's
 * object or for its copy, so that neither sees what the other did to it.
 */
import { createHash } from 'node:crypto'
import { runInNewContext } from 'node:vm'

export const seed = process.env.CURVEWATT_SEED ?? '1'
let draws = 0

export const randomBytes = (length) =>
  new Uint8Array(
    createHash('shake256', { outputLength: length }).update(`${seed} ${draws++}`).digest(),
  )

export const pick = (list) => list[Buffer.from(randomBytes(4)).readUInt32BE() % list.length]

export const hex = (bytes) => Buffer.from(bytes).toString('hex')
export const numberOf = (bytes) => BigInt(`0x${hex(bytes)}`)
export const bytesOf = (number, length = 32) =>
  new Uint8Array(Buffer.from(number.toString(16).padStart(2 * length, '0'), 'hex'))
export const join = (...parts) => Uint8Array.from(parts.flatMap((part) => [...part]))

export const fresh = (...values) =>
  values.map((value) => () => (value instanceof Uint8Array ? value.slice() : value))

function detached(length) {
  const bytes = new Uint8Array(length)
  structuredClone(bytes.buffer, { transfer: [bytes.buffer] })
  return bytes
}

/**
 * An argument of bytes. With `usual` values a call must run on the kernels, and with `hex` ones too
 * under noble 1. `odd` ones are wrong or unusual, and `others` are added to them.
 */
export const bytesArgument = (bytes, ...others) => ({
  usual: [() => bytes.slice(), () => Buffer.from(bytes), () => join([9], bytes).subarray(1)],
  hex: fresh(hex(bytes), hex(bytes).toUpperCase()),
  odd: [
    ...fresh(...others, ...others.map(hex)),
    ...fresh(bytes.slice(1), join(bytes, [0]), join([0], bytes), new Uint8Array(0)),
    ...fresh(new Uint8Array(bytes.length), new Uint8Array(bytes.length).fill(255)),
    ...fresh(bytes.with(0, bytes[0] ^ 1), bytes.with(-1, bytes.at(-1) ^ 0x80)),
    ...fresh('', `0x${hex(bytes)}`, hex(bytes).slice(1), `${hex(bytes)}0`, `${hex(bytes)}\n`),
    // The neighbours of the hex digits, and characters whose low byte is one.
    ...fresh(...[...'/:@G`g \u0010\u0130\u0161'].map((last) => hex(bytes).slice(0, -1) + last)),
    ...fresh(undefined, null, true, 7, numberOf(bytes), {}),
    () => [...bytes],
    () => bytes.slice().buffer,
    () => new Uint8ClampedArray(bytes),
    () => new Proxy(bytes.slice(), {}),
    () => runInNewContext('Uint8Array').from(bytes),
    () => Object.defineProperty(bytes.slice(), 'length', { value: bytes.length - 1 }),
    () => detached(bytes.length),
  ],
})

/** A seed or randomness, for which no version takes hex in every method. */
export function withoutHex({ usual, hex, odd }) {
  return { usual, odd: [...hex, ...odd] }
}

export const flagArgument = {
  usual: fresh(undefined, true, false),
  odd: fresh(null, 0, 1, 'true', {}),
}

/** One more than the method takes, as `keys.map(method)` passes. */
export const extraArgument = { usual: fresh(undefined), odd: fresh(0, true, {}) }

/** Every object that has one of the values of each name, or lacks the name. */
export const everyMix = (choices) =>
  Object.entries(choices).reduce(
    (mixes, [name, values]) =>
      mixes.flatMap((mix) => [mix, ...values.map((value) => ({ ...mix, [name]: value }))]),
    [{}],
  )

/** Options that are wrong in one way each. `names` are those that the method takes. */
export const oddOptions = (...names) => [
  ...fresh(null, true, 'der', [], () => {}),
  ...['strict', 'canonical', 'recovered', 'other'].flatMap((name) =>
    fresh(
      { [name]: true },
      { [name]: undefined },
      Object.defineProperty({}, name, { value: true }),
    ),
  ),
  ...names.flatMap((name) => [
    ...fresh(...[undefined, null, 0, 1, 'js', 'DER'].map((value) => ({ [name]: value }))),
    ...[true, false].flatMap((value) =>
      fresh(
        Object.create({ [name]: value }),
        Object.assign(Object.create(null), { [name]: value }),
      ),
    ),
  ]),
]
