import { createHash } from 'node:crypto'
import { secp256k1 } from '@noble/curves/secp256k1.js'
import { toBytes } from '../support/bytes.js'

export const { n, p } = secp256k1.Point.CURVE()

/** The same bytes on every run. */
export const seeded = (label, length = 32) =>
  new Uint8Array(createHash('shake256', { outputLength: length }).update(`${label}`).digest())

export const bytes32 = (value) => toBytes(value, 32)

export const concat = (...parts) => new Uint8Array(Buffer.concat(parts))

export const range = (count) => Array.from({ length: count }, (_, i) => i)

export const withBitFlipped = (bytes, bit) =>
  bytes.map((byte, i) => (i === bit >> 3 ? byte ^ (1 << (bit & 7)) : byte))
