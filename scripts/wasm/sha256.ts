/** The constants that hash/sha256_parameters.h states, as FIPS 180-4 defines them. */
import { createHash } from 'node:crypto'
import { arrayOf, type Constant, type Constants } from './constants.js'

const primes: number[] = []
for (let candidate = 2; primes.length < 64; candidate++) {
  if (primes.every((prime) => candidate % prime !== 0)) primes.push(candidate)
}

/** The first 32 bits after the point of the square or cube root of a small prime. */
function fractionOfRoot(prime: number, degree: bigint): bigint {
  let root = 0n
  for (let bit = 1n << 39n; bit > 0n; bit >>= 1n) {
    if ((root + bit) ** degree <= BigInt(prime) << (32n * degree)) root += bit
  }
  return BigInt.asUintN(32, root)
}

const wordsOf = (count: number, degree: bigint): number[] =>
  primes.slice(0, count).map((prime) => Number(fractionOfRoot(prime, degree)))

const [initialState, roundConstants] = [wordsOf(8, 2n), wordsOf(64, 3n)]

export const sha256Constants: Constants = {
  SHA256_INITIAL_STATE: arrayOf('uint32_t', initialState),
  SHA256_ROUND_CONSTANTS: arrayOf('uint32_t', roundConstants),
}

/** The exclusive or of a word's rotations to the right by each of these distances. */
const rotations = (word: number, ...distances: number[]): number =>
  distances.reduce((sum, bits) => sum ^ ((word >>> bits) | (word << (32 - bits))), 0)

/** Section 6.2.2, for the first block of a message. `node:crypto` does not show this state. */
function stateAfter(block: Buffer): number[] {
  const schedule = Array.from({ length: 16 }, (_, i) => block.readUint32BE(4 * i))
  const back = (distance: number) => schedule.at(-distance) ?? 0
  while (schedule.length < 64) {
    const early = rotations(back(15), 7, 18) ^ (back(15) >>> 3)
    const late = rotations(back(2), 17, 19) ^ (back(2) >>> 10)
    schedule.push((back(16) + early + back(7) + late) >>> 0)
  }
  const working = roundConstants.reduce((words, constant, i) => {
    const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0] = words
    const t1 = h + rotations(e, 6, 11, 25) + ((e & f) ^ (~e & g)) + constant + (schedule[i] ?? 0)
    const t2 = rotations(a, 2, 13, 22) + ((a & b) ^ (a & c) ^ (b & c))
    return [(t1 + t2) >>> 0, a, b, c, (d + t1) >>> 0, e, f, g]
  }, initialState)
  return working.map((word, i) => (word + (initialState[i] ?? 0)) >>> 0)
}

/** The state with which one of BIP-340's tagged hashes begins. */
export function tagState(tag: string): Constant {
  const digest = createHash('sha256').update(tag).digest()
  return arrayOf('uint32_t', stateAfter(Buffer.concat([digest, digest])))
}
