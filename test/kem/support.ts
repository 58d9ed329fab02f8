import * as nobleHybrids from '@noble/post-quantum/hybrid.js'
import * as nobleLevels from '@noble/post-quantum/ml-kem.js'
import { findKemName } from '../../src/catalog/kems.js'
import * as hybridEntry from '../../src/entries/hybrid.js'
import * as levelEntry from '../../src/entries/ml-kem.js'

export { noise } from '../../scripts/evidence/scenarios.js'

/** Node 20 has none. `npm run test:relaxed` runs these tests on a Node that has. */
export const nodeHasKems = Number.parseInt(process.versions.node, 10) >= 26

export const levels = Object.values(levelEntry)
export const hybrids = Object.values(hybridEntry)
export const kems = [...levels, ...hybrids]

export const kemNamed = (name) => kems.find((kem) => kem.name === name)
export const nobleOf = ({ name }) => ({ ...nobleLevels, ...nobleHybrids })[findKemName(name).id]

/** A copy with one bit changed. */
export function flipped(bytes, bit) {
  const copy = new Uint8Array(bytes)
  copy[bit >> 3] ^= 1 << (bit & 7)
  return copy
}

/** A copy with the 12-bit coefficient at this index replaced. */
export function withCoefficient(bytes, index, value) {
  const copy = Buffer.from(bytes)
  const [at, shift] = [3 * (index >> 1), 12 * (index & 1)]
  copy.writeUIntLE((copy.readUIntLE(at, 3) & ~(0xfff << shift)) | (value << shift), at, 3)
  return copy
}
