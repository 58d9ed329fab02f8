/** COSE keys (RFC 9052 and 9053), in which WebAuthn and mobile identity documents give a key. */
import { findCurveName } from '../../catalog/names.js'
import { toHex } from '../common/spelling.js'
import { type Chooser, type Part, pointOf } from './parts.js'
import { malformed, otherAlgorithm, truncated, unknownCurve } from './refusals.js'

/** The labels of a key's members. */
const KEY_TYPE = 1
const CURVE = -1
const X = -2
const Y = -3
const SECRET = -4

/** The key types. */
const OKP = 1
const EC2 = 2
const RSA = 3
const SYMMETRIC = 4

/** IANA's registry of COSE elliptic curves. */
const CURVES: Readonly<Record<number, string>> = {
  1: 'P-256',
  2: 'P-384',
  3: 'P-521',
  4: 'X25519',
  5: 'X448',
  6: 'Ed25519',
  7: 'Ed448',
  8: 'secp256k1',
  256: 'brainpoolP256r1',
  257: 'brainpoolP320r1',
  258: 'brainpoolP384r1',
  259: 'brainpoolP512r1',
}

/** Text stays bytes: no member that is read holds any. */
type Value = number | boolean | Uint8Array | Value[]
type CoseKey = ReadonlyMap<Value, Value>

/**
 * The members of a COSE key, or undefined if the bytes are not exactly one CBOR map (RFC 8949) that
 * has a key type, no label twice, and only such values as keys hold.
 */
export function parseCoseKey(bytes: Uint8Array): CoseKey | undefined {
  let position = 0

  /** An item's major type, and its value, length or count. */
  function readHead(): [major: number, argument: number] {
    const first = bytes[position++] ?? 0xff
    const short = first & 0x1f
    if (short < 24) return [first >> 5, short]
    if (short > 26) return [-1, 0]
    const start = position
    position += 1 << (short - 24)
    return [first >> 5, bytes.subarray(start, position).reduce((sum, byte) => sum * 256 + byte, 0)]
  }

  function readValues(count: number, mayHoldArrays: boolean): Value[] | undefined {
    const values: Value[] = []
    while (values.length < count) {
      const value = readValue(mayHoldArrays)
      if (value === undefined) return undefined
      values.push(value)
    }
    return values
  }

  function readValue(mayBeArray: boolean): Value | undefined {
    const [major, argument] = readHead()
    if (major === 0) return argument
    if (major === 1) return -1 - argument
    if (major === 4 && mayBeArray) return readValues(argument, false)
    if (major === 7 && (argument === 20 || argument === 21)) return argument === 21
    if (major !== 2 && major !== 3) return undefined
    position += argument
    return bytes.subarray(position - argument, position)
  }

  const [major, count] = readHead()
  const items = major === 5 ? readValues(2 * count, true) : undefined
  if (!items || position !== bytes.length) return undefined
  const key = new Map<Value, Value>()
  while (items.length > 0) key.set(...(items.splice(-2) as [Value, Value]))
  return key.size === count && typeof key.get(KEY_TYPE) === 'number' ? key : undefined
}

/** In hex: a map, the key type, perhaps the algorithm, the curve, and the head of x or the secret. */
const KEY_OPENING = /^a[3-7]010[12](?:03(?:2.|38..))?20(?:0[1-8]|19010[0-3])2[13]58[2-4]/

/** Whether bytes begin as most COSE keys do, even a truncated one. Under 2^-50 of random strings do. */
export const opensAsCoseKey = (bytes: Uint8Array): boolean =>
  KEY_OPENING.test(toHex(bytes.subarray(0, 16)))

function bytesOf(key: CoseKey, label: number, what: string): Uint8Array | undefined {
  const value = key.get(label)
  if (value === undefined || value instanceof Uint8Array) return value
  throw malformed(`the COSE key's ${what} is not a byte string`)
}

export function readCoseKey(bytes: Uint8Array, choose: Chooser): Part {
  const key = parseCoseKey(bytes)
  if (!key) throw truncated('its COSE data ends early or is damaged, or stray bytes follow it')
  const type = key.get(KEY_TYPE)
  if (type === RSA) throw otherAlgorithm('an RSA')
  if (type === SYMMETRIC) throw otherAlgorithm('a symmetric')
  if (type !== OKP && type !== EC2) throw otherAlgorithm(`an unknown kind (${type}) of COSE`)
  const curve = key.get(CURVE)
  if (typeof curve !== 'number') throw malformed('the COSE key does not give the number of a curve')
  const curveName = CURVES[curve] ?? `number ${curve} in COSE`
  if (curveName.startsWith('Ed')) throw otherAlgorithm(`an ${curveName}`)
  const name = findCurveName(curveName)
  if (!name) throw unknownCurve(curveName)
  if ((type === OKP) !== (name.kind === 'montgomery')) {
    throw malformed(`the COSE key's type does not go with ${name.name}`)
  }

  const x = bytesOf(key, X, 'x')
  const secretKey = bytesOf(key, SECRET, 'secret')
  if (!x && !secretKey) throw malformed('the COSE key has neither x nor a secret')
  const parity = key.get(Y)
  if (type === OKP || (!x && parity === undefined)) return { name, secretKey, publicKey: x }
  if (!x || parity === undefined) throw malformed(`the COSE key has no ${x ? 'y' : 'x'}`)
  const y = typeof parity === 'boolean' ? parity : (bytesOf(key, Y, 'y') as Uint8Array)
  return { name, secretKey, publicKey: pointOf(choose(name), x, y) }
}
