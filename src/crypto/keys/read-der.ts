/** Reads SPKI (RFC 5280), PKCS #8 (RFC 5958) and SEC 1 keys, and names what else DER may hold. */
import { codedError } from '../../errors.js'
import { toHex } from '../common/spelling.js'
import {
  BIT_STRING,
  CONSTRUCTED,
  childOf,
  childrenOf,
  type Element,
  FIELD_0,
  FIELD_1,
  finish,
  IMPLICIT_0,
  IMPLICIT_1,
  INTEGER,
  isDerThroughout,
  joinSegments,
  NULL,
  OCTET_STRING,
  OID,
  optional,
  readBitString,
  readElements,
  readOid,
  required,
  SEQUENCE,
} from './der.js'
import { readExplicitCurve } from './explicit-curve.js'
import { curveOfParameters, EC_DH, EC_PUBLIC_KEY, schemeOfAlgorithm } from './identifiers.js'
import type { Chooser, NamedPart, Part } from './parts.js'
import {
  certificate,
  certificateRequest,
  encrypted,
  malformed,
  otherAlgorithm,
  pkcs12Bundle,
  type Wrapping,
} from './refusals.js'
import type { Scheme, SchemeName } from './schemes.js'

const LENGTH = '(?:[0-7].|80|81..|82....|8300....|840000....)'
/** How the identifiers of the ANSI, PKCS, RFC 8410, NIST, PKIX and X-Wing algorithms begin. */
const ALGORITHM = '06(?:0[79]2a8648|032b65|096086|0[8b]2b06)'
/** In hex, what follows the outer length: in SEC 1, in PKCS #8 and SPKI, and in a certificate. */
const OPENINGS = ['020101[02]4', `(?:02010[01])?30${LENGTH}${ALGORITHM}`, `30${LENGTH}a0030201`]

/** Whether bytes begin as a key file does, even a cut one. Under 2^-38 of random strings do. */
export const opensAsDerKey = (bytes: Uint8Array): boolean =>
  new RegExp(`^30${LENGTH}(?:${OPENINGS.join('|')})`).test(toHex(bytes.subarray(0, 20)))

/** Whether bytes begin as any of the structures that `readDer` reads or names. */
export const opensAsDer = (bytes: Uint8Array): boolean =>
  new RegExp(`^(?:30${LENGTH}(?:02|30)|060[5-9]2[ab])`).test(toHex(bytes.subarray(0, 8)))

const isVersion = ({ tag, content }: Element, ...versions: number[]): boolean =>
  tag === INTEGER && content.length === 1 && versions.some((version) => version === content[0])

function readParameters(parameters: Element | undefined): NamedPart {
  if (parameters?.tag === OID) return { name: curveOfParameters(readOid(parameters)) }
  if (parameters?.tag === SEQUENCE) return readExplicitCurve(parameters)
  throw malformed('it does not name its curve')
}

function readAlgorithm(algorithm: Element): NamedPart {
  const fields = childrenOf(algorithm)
  const oid = readOid(required(fields, OID, 'algorithm'))
  const isEc = oid === EC_PUBLIC_KEY || oid === EC_DH
  const part = isEc ? readParameters(fields.shift()) : { name: schemeOfAlgorithm(oid) }
  // RFC 8410 wants no parameters, but Java 11 writes a NULL.
  if (part.name.kind === 'montgomery' && fields[0]?.content.length === 0) optional(fields, NULL)
  finish(fields)
  return part
}

/** A public key must be DER, as in certificates and WebCrypto, so that a peer cannot respell it. */
function readSpki(spki: Element): Part[] {
  const fields = childrenOf(spki)
  const algorithm = readAlgorithm(required(fields, SEQUENCE, 'algorithm'))
  const publicKey = readBitString(required(fields, BIT_STRING, 'public key'))
  finish(fields)
  if (!isDerThroughout(spki)) throw malformed('a length is not in DER form')
  return [{ ...algorithm, publicKey }]
}

function readSec1(fields: Element[]): Part {
  if (!isVersion(required(fields, INTEGER, 'version'), 1)) throw malformed('its version is unknown')
  const secretKey = required(fields, OCTET_STRING, 'secret key').content
  const parameters = optional(fields, FIELD_0)
  const publicField = optional(fields, FIELD_1)
  finish(fields)
  const point = publicField && required([childOf(publicField)], BIT_STRING, 'public key')
  const curve = parameters && readParameters(childOf(parameters))
  return { ...curve, isSec1: true, secretKey, publicKey: point && readBitString(point) }
}

/**
 * RFC 9935's three forms: the seed, the expanded key, or both. oqs-provider and early drafts wrote
 * three more, which OpenSSL reads too: the seed or the expanded key with no tag around it, and the
 * expanded key with its public key after it. Their lengths tell them from the standard ones.
 */
function readMlKemSecret(holder: Element, { lengths }: Scheme): Part {
  const { content } = holder
  if (content.length === lengths.seed) return { seed: content }
  if (content.length === lengths.secretKey) return { secretKey: content }
  const forms = [IMPLICIT_0, FIELD_0, OCTET_STRING, OCTET_STRING | CONSTRUCTED, SEQUENCE]
  if (!forms.includes(holder.content[0] ?? 0)) {
    throw malformed('its ML-KEM secret is in none of the three forms of RFC 9935')
  }
  const choice = childOf(holder)
  if (choice.tag === IMPLICIT_0) return { seed: choice.content }
  if (choice.tag === FIELD_0) return { seed: joinSegments(choice, OCTET_STRING).content }
  if (choice.tag === OCTET_STRING) {
    const keys = choice.content
    return keys.length === lengths.secretKey + lengths.publicKey
      ? {
          secretKey: keys.subarray(0, lengths.secretKey),
          publicKey: keys.subarray(lengths.secretKey),
        }
      : { secretKey: keys }
  }
  const both = childrenOf(choice)
  const seed = required(both, OCTET_STRING, 'seed').content
  const secretKey = required(both, OCTET_STRING, 'expanded key').content
  finish(both)
  return { seed, secretKey }
}

/** `holder` is PKCS #8's string for the secret. What it holds is up to each algorithm. */
function readSecret(name: SchemeName, holder: Element, choose: Chooser): Part {
  const inner = (tag: number) => required([childOf(holder)], tag, 'secret key')
  switch (name.kind) {
    case 'ml-kem':
      return readMlKemSecret(holder, choose(name))
    case 'hybrid':
      return { seed: holder.content }
    case 'montgomery': {
      // RFC 8410 puts the secret in a second string, which Java 11 leaves out.
      const isBare = holder.content.length === choose(name).lengths.secretKey
      return { secretKey: (isBare ? holder : inner(OCTET_STRING)).content }
    }
    default:
      return readSec1(childrenOf(inner(SEQUENCE)))
  }
}

function readPkcs8(fields: Element[], choose: Chooser): Part[] {
  fields.shift() // the version, which the caller has read
  const algorithm = readAlgorithm(required(fields, SEQUENCE, 'algorithm'))
  const secret = readSecret(algorithm.name, required(fields, OCTET_STRING, 'secret key'), choose)
  optional(fields, FIELD_0) // attributes, such as the key usage that Windows adds
  const segments = optional(fields, FIELD_1)
  const point = segments ? joinSegments(segments, BIT_STRING) : optional(fields, IMPLICIT_1)
  finish(fields)
  return [{ ...algorithm, publicKey: point && readBitString(point) }, secret]
}

/** Tells the structures apart by their first fields, so that a wrong PEM label does no harm. */
function readStructure(structure: Element, wrapping: Wrapping, choose: Chooser): Part[] {
  if (structure.tag === OID) return [readParameters(structure)]
  if (structure.tag !== SEQUENCE) throw malformed('it holds data that is no part of a key')
  const fields = childrenOf(structure)
  const [first, second, third] = fields
  if (first?.tag === SEQUENCE) {
    if (second?.tag === BIT_STRING) return readSpki(structure)
    if (second?.tag === OCTET_STRING) throw encrypted(wrapping)
    if (third?.tag === BIT_STRING) {
      throw childrenOf(first).length === 4 ? certificateRequest(wrapping) : certificate(wrapping)
    }
  } else if (first?.tag === INTEGER) {
    if (second?.tag === OCTET_STRING) return [readSec1(fields)]
    if (isVersion(first, 1) && third?.tag === SEQUENCE) return [readParameters(structure)]
    if (isVersion(first, 0, 1) && second?.tag === SEQUENCE) return readPkcs8(fields, choose)
    if (isVersion(first, 3)) throw pkcs12Bundle(wrapping)
    // PKCS #1 has nine numbers in a secret key; a public one is a modulus and a short exponent.
    const isRsaPublic =
      fields.length === 2 && first.content.length > 4 * (second?.content.length ?? 0)
    if (second?.tag === INTEGER && (fields.length >= 9 || isRsaPublic))
      throw otherAlgorithm('an RSA')
  }
  throw codedError('not-a-key', 'This DER data is not an SPKI, PKCS #8 or SEC 1 key.')
}

/** There may be several structures: `openssl ecparam -genkey` puts the curve before the key. */
export const readDer = (bytes: Uint8Array, wrapping: Wrapping, choose: Chooser): Part[] =>
  readElements(bytes).flatMap((structure) => readStructure(structure, wrapping, choose))
