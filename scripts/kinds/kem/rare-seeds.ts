/** Seeds whose matrix takes the rare path of rejection sampling. OpenSSL's hashes find them. */
import { createHash } from 'node:crypto'
import { noise, range } from '../../evidence/scenarios.js'
import { Q } from './build.js'

const THREE_BLOCKS = 3 * 168

/** The entries of the matrix, as row·rank + column, that three blocks of SHAKE128 do not fill. */
export function shortEntries(seed: Uint8Array, rank: number): number[] {
  const input = Uint8Array.of(...seed.subarray(0, 32), rank)
  const rho = createHash('sha3-512').update(input).digest().subarray(0, 32)
  return range(rank * rank).filter((entry) => {
    const position = Uint8Array.of(entry % rank, Math.floor(entry / rank))
    const xof = createHash('shake128', { outputLength: THREE_BLOCKS }).update(rho).update(position)
    const bytes = xof.digest()
    let accepted = 0
    for (let bit = 0; bit < 8 * THREE_BLOCKS; bit += 12) {
      if (((bytes.readUInt16LE(bit >> 3) >> (bit % 8)) & 0xfff) < Q) accepted++
    }
    return accepted < 256
  })
}

/** The first of a fixed series of seeds whose short entries satisfy `wanted`. */
export function seedWhere(rank: number, wanted: (short: number[]) => boolean): Buffer {
  for (let i = 0; ; i++) {
    const seed = noise(`seed ${i}`, 64)
    if (wanted(shortEntries(seed, rank))) return seed
  }
}
