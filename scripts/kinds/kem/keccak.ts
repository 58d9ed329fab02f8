/** What hash/keccak.h needs, from the definitions in FIPS 202. */
import { arrayOf, type Constants } from '../../wasm/constants.js'

/** Algorithms 5 and 6: seven bits a round from a shift register, at the places 2^j - 1. */
function roundConstants(): bigint[] {
  let register = 1
  return Array.from({ length: 24 }, () => {
    let constant = 0n
    for (let j = 0; j < 7; j++) {
      constant |= BigInt(register & 1) << BigInt(2 ** j - 1)
      register = (register << 1) ^ (register & 0x80 ? 0x171 : 0)
    }
    return constant
  })
}

/** Algorithm 2: the triangular numbers, along the walk that π takes. */
function rotations(): number[] {
  const bits = Array<number>(25).fill(0)
  let [x, y] = [1, 0]
  for (let t = 0; t < 24; t++) {
    bits[x + 5 * y] = (((t + 1) * (t + 2)) / 2) % 64
    ;[x, y] = [y, (2 * x + 3 * y) % 5]
  }
  return bits
}

export const keccakConstants: Constants = {
  KECCAK_ROUND_CONSTANTS: arrayOf('uint64_t', roundConstants()),
  KECCAK_ROTATIONS: arrayOf('int', rotations()),
}
