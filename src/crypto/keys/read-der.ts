/** Reads SPKI (RFC 5480), PKCS #8 (RFC 5958) and SEC 1 (RFC 5915), and names their look-alikes. */
import type { CurveName } from '../../catalog/names.js'
import { codedError } from '../../errors.js'
import {
  BIT_STRING,
  childOf,
  childrenOf,
  type Element,
  FIELD_0,
  FIELD_1,
  IMPLICIT_1,
  INTEGER,
  OCTET_STRING,
  OID,
  readBitString,
  readElements,
  readOid,
  SEQUENCE,
} from './der.js'
import { curveOfAlgorithm, curveOfParameters, EC_DH, EC_PUBLIC_KEY } from './identifiers.js'
import type { Part } from './parts.js'
import {
  certificate,
  certificateRequest,
  encrypted,
  explicitCurve,
  malformed,
  otherAlgorithm,
} from './refusals.js'
import { toHex } from './text.js'

const LENGTH = '(?:[0-7].|81..|82....)'
/** In hex, how SEC 1, PKCS #8 and SPKI keys begin. Under 2^-40 of random strings do. */
const KEY_OPENING = `^30${LENGTH}(?:02010104|(?:02010[01])?30${LENGTH}06(?:072a8648|032b65))`

/** Whether bytes begin as a DER key does, even a truncated one. */
export const opensAsDerKey = (bytes: Uint8Array): boolean =>
  new RegExp(KEY_OPENING).test(toHex(bytes.subarray(0, 20)))

/** Whether bytes begin as any of the structures that `readDer` reads or names. */
export const opensAsDer = (bytes: Uint8Array): boolean =>
  new RegExp(`^(?:30${LENGTH}(?:02|30)|060[5-9]2[ab])`).test(toHex(bytes.subarray(0, 6)))

const isVersion = ({ tag, content }: Element, ...versions: number[]): boolean =>
  tag === INTEGER && content.length === 1 && versions.some((version) => version === content[0])

/** Removes the next field, if it has this tag. */
const optional = (fields: Element[], tag: number): Element | undefined =>
  fields[0]?.tag === tag ? fields.shift() : undefined

function required(fields: Element[], tag: number, what: string): Element {
  const field = optional(fields, tag)
  if (!field) throw malformed(`its ${what} is missing`)
  return field
}

function finish(fields: readonly Element[]): void {
  if (fields.length > 0) throw malformed('it has a DER field that does not belong there')
}

function readParameters(parameters: Element | undefined): CurveName {
  if (parameters?.tag === OID) return curveOfParameters(readOid(parameters))
  throw parameters?.tag === SEQUENCE ? explicitCurve() : malformed('it does not name its curve')
}

function readAlgorithm(algorithm: Element): CurveName {
  const fields = childrenOf(algorithm)
  const oid = readOid(required(fields, OID, 'algorithm'))
  const isEc = oid === EC_PUBLIC_KEY || oid === EC_DH
  const curveName = isEc ? readParameters(fields.shift()) : curveOfAlgorithm(oid)
  finish(fields)
  return curveName
}

function readSpki(fields: Element[]): Part[] {
  const curveName = readAlgorithm(required(fields, SEQUENCE, 'algorithm'))
  const publicKey = readBitString(required(fields, BIT_STRING, 'public key'))
  finish(fields)
  return [{ curveName, publicKey }]
}

function readSec1(fields: Element[]): Part[] {
  if (!isVersion(required(fields, INTEGER, 'version'), 1)) throw malformed('its version is unknown')
  const secretKey = required(fields, OCTET_STRING, 'secret key').content
  const parameters = optional(fields, FIELD_0)
  const publicField = optional(fields, FIELD_1)
  finish(fields)
  const point = publicField && required([childOf(publicField)], BIT_STRING, 'public key')
  const curveName = parameters && readParameters(childOf(parameters))
  return [{ curveName, secretKey, publicKey: point && readBitString(point) }]
}

function readPkcs8(fields: Element[]): Part[] {
  fields.shift() // the version, which the caller has read
  const curveName = readAlgorithm(required(fields, SEQUENCE, 'algorithm'))
  const inner = [childOf(required(fields, OCTET_STRING, 'secret key'))]
  optional(fields, FIELD_0) // attributes, such as the key usage that Windows adds
  const point = optional(fields, IMPLICIT_1)
  finish(fields)
  const secret =
    curveName.kind === 'montgomery'
      ? [{ secretKey: required(inner, OCTET_STRING, 'secret key').content }]
      : readSec1(childrenOf(required(inner, SEQUENCE, 'secret key')))
  return [{ curveName, publicKey: point && readBitString(point) }, ...secret]
}

/** Tells the structures apart by their first fields, so that a wrong PEM label does no harm. */
function readStructure(structure: Element): Part[] {
  if (structure.tag === OID) return [{ curveName: readParameters(structure) }]
  if (structure.tag !== SEQUENCE) throw malformed('it holds data that is no part of a key')
  const fields = childrenOf(structure)
  const [first, second, third] = fields
  if (first?.tag === SEQUENCE) {
    if (second?.tag === BIT_STRING) return readSpki(fields)
    if (second?.tag === OCTET_STRING) throw encrypted()
    if (third?.tag === BIT_STRING) {
      throw childrenOf(first).length === 4 ? certificateRequest() : certificate()
    }
  } else if (first?.tag === INTEGER) {
    if (second?.tag === OCTET_STRING) return readSec1(fields)
    if (isVersion(first, 1) && third?.tag === SEQUENCE) throw explicitCurve()
    if (isVersion(first, 0, 1) && second?.tag === SEQUENCE) return readPkcs8(fields)
    if (isVersion(first, 3)) {
      const remedy = 'Take its key with: openssl pkcs12 -in bundle.p12 -nocerts -nodes'
      throw codedError('unsupported-format', `This is a PKCS #12 bundle. ${remedy}`)
    }
    // PKCS #1 has nine numbers in a secret key; a public one is a modulus and a short exponent.
    const isRsaPublic =
      fields.length === 2 && first.content.length > 4 * (second?.content.length ?? 0)
    if (second?.tag === INTEGER && (fields.length >= 9 || isRsaPublic))
      throw otherAlgorithm('an RSA')
  }
  throw codedError('not-a-key', 'This DER data is not an SPKI, PKCS #8 or SEC 1 key.')
}

/** There may be several structures: `openssl ecparam -genkey` puts the curve before the key. */
export const readDer = (bytes: Uint8Array): Part[] => readElements(bytes).flatMap(readStructure)
