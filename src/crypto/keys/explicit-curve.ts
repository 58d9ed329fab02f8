/**
 * Explicit curve parameters (SEC 1, C.2), which identity cards and some Java libraries write in
 * place of a name. They only ever select a curve of the catalog: no arithmetic runs on them, and
 * one number that differs refuses the key. The seed is passed over, since it is no part of a group.
 */
import { binaryCurves } from '../../catalog/binary-curves.js'
import { type CurveName, findCurveName } from '../../catalog/names.js'
import { weierstrassCurves } from '../../catalog/prime-curves.js'
import { codedError } from '../../errors.js'
import { toHex } from '../common/spelling.js'
import type { Sec1Curve } from '../exchange/types.js'
import {
  BIT_STRING,
  childrenOf,
  type Element,
  finish,
  INTEGER,
  OCTET_STRING,
  OID,
  optional,
  readOid,
  required,
  SEQUENCE,
} from './der.js'
import { type NamedPart, sameBytes } from './parts.js'

const PRIME_FIELD = '1.2.840.10045.1.1'
const BINARY_FIELD = '1.2.840.10045.1.2'
const TRINOMIAL_BASIS = '1.2.840.10045.1.2.3.2'
const PENTANOMIAL_BASIS = '1.2.840.10045.1.2.3.3'

/** A curve's numbers, under the names that a refusal gives them. */
interface Numbers {
  /** The prime; or a binary field's exponents, highest first and without the final 0. */
  readonly field: string
  readonly 'coefficient a': bigint
  readonly 'coefficient b': bigint
  readonly order: bigint
  /** A file may leave it out. */
  readonly cofactor: bigint | undefined
}

function catalogNumbers(): (readonly [name: string, Numbers])[] {
  const entry = (name: string, field: string, a: bigint, b: bigint, order: bigint, h: number) =>
    [name, { field, 'coefficient a': a, 'coefficient b': b, order, cofactor: BigInt(h) }] as const
  return [
    ...weierstrassCurves.map(({ name, field: { p }, a, b, n }) =>
      entry(name, String(p), (a + p) % p, b, n, 1),
    ),
    ...binaryCurves.map(({ name, field: { m, terms }, a, b, n, h }) =>
      entry(name, [m, ...terms.slice(0, -1)].join(), a, b, n, h),
    ),
  ]
}

function explicitCurve(detail = 'are those of no supported curve'): Error {
  return codedError('explicit-curve', `The key has explicit curve parameters, which ${detail}.`)
}

const nearMiss = (name: string, what: string): Error =>
  explicitCurve(`are those of ${name} but for the ${what}. It is damaged or forged`)

const unsigned = ({ content }: Element): bigint => BigInt(`0x0${toHex(content)}`)

const signed = (integer: Element): bigint =>
  BigInt.asIntN(8 * integer.content.length, unsigned(integer))

const takeInteger = (fields: Element[], what: string): bigint =>
  signed(required(fields, INTEGER, `curve's ${what}`))

/** The exponents between a field polynomial's highest and its 0, highest first. */
function takeMiddleExponents(fields: Element[]): bigint[] {
  const basis = readOid(required(fields, OID, "curve's basis"))
  if (basis === TRINOMIAL_BASIS) return [takeInteger(fields, 'polynomial')]
  if (basis !== PENTANOMIAL_BASIS) throw explicitCurve()
  const terms = childrenOf(required(fields, SEQUENCE, "curve's polynomial"))
  const exponents = [1, 2, 3].map(() => takeInteger(terms, 'polynomial'))
  finish(terms)
  return exponents.reverse()
}

function readField(fields: Element[]): string {
  const type = readOid(required(fields, OID, "curve's field"))
  if (type !== PRIME_FIELD && type !== BINARY_FIELD) throw explicitCurve()
  const isPrime = type === PRIME_FIELD
  const inner = isPrime ? fields : childrenOf(required(fields, SEQUENCE, "curve's field"))
  const numbers = [takeInteger(inner, 'field'), ...(isPrime ? [] : takeMiddleExponents(inner))]
  finish([...inner, ...fields])
  return numbers.join()
}

/** Names the curve. The caller must pass the part's `generator` to {@link checkGenerator}. */
export function readExplicitCurve(parameters: Element): NamedPart {
  const fields = childrenOf(parameters)
  if (takeInteger(fields, 'version') !== 1n) throw explicitCurve('are of an unknown version')
  const field = readField(childrenOf(required(fields, SEQUENCE, "curve's field")))
  const equation = childrenOf(required(fields, SEQUENCE, "curve's equation"))
  const a = unsigned(required(equation, OCTET_STRING, "curve's coefficient a"))
  const b = unsigned(required(equation, OCTET_STRING, "curve's coefficient b"))
  optional(equation, BIT_STRING) // the seed
  const generator = required(fields, OCTET_STRING, "curve's generator").content
  const order = takeInteger(fields, 'order')
  const cofactor = fields.length > 0 ? takeInteger(fields, 'cofactor') : undefined
  finish([...equation, ...fields])

  const stated: Numbers = { field, 'coefficient a': a, 'coefficient b': b, order, cofactor }
  const members = Object.keys(stated) as (keyof Numbers)[]
  for (const [name, known] of catalogNumbers()) {
    const [difference, another] = members.filter(
      (member) => stated[member] !== undefined && stated[member] !== known[member],
    )
    if (!difference) return { name: findCurveName(name) as CurveName, generator }
    if (!another) throw nearMiss(name, difference)
  }
  throw explicitCurve()
}

/** A generator may be compressed, so it is compared with what the curve itself makes of 1·G. */
export function checkGenerator(curve: Sec1Curve, generator: Uint8Array): void {
  const one = new Uint8Array(curve.lengths.secretKey).fill(1, -1)
  const isCompressed = generator.length === curve.lengths.publicKey
  if (!sameBytes(generator, curve.getPublicKey(one, isCompressed))) {
    throw nearMiss(curve.name, 'generator')
  }
}
