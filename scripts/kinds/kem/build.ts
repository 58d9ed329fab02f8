/** ML-KEM: one module for each level, all from one source. The hybrids use these and the curves'. */
import { type MlKemLevel, mlKemLevels } from '../../../src/catalog/kems.js'
import * as layout from '../../../src/crypto/kem/layout.js'
import { arrayOf, type Constants, statusConstants } from '../../wasm/constants.js'
import type { Kind, WasmModule } from '../../wasm/module.js'
import { keccakConstants } from './keccak.js'

export const Q = 3329

/** What lattice/modulus.h needs. 17 is the standard's 256th root of unity. */
function zetaConstants(): Constants {
  const zetas = Array.from({ length: 128 }, (_, k) => {
    const reversed = [...k.toString(2).padStart(7, '0')].reverse().join('')
    const zeta = Number(17n ** BigInt(`0b${reversed}`) % BigInt(Q))
    return zeta > Q / 2 ? zeta - Q : zeta
  })
  const twice = zetas.flatMap((zeta) => [zeta, zeta])
  const quotients = twice.map((zeta) => Math.round((zeta * 2 ** 15) / Q))
  return { ZETAS: arrayOf('int16_t', twice), ZETA_QUOTIENTS: arrayOf('int16_t', quotients) }
}

/** Every call wipes the whole stack, so each is little more than what the stack suite finds needed. */
const stackBytes: Readonly<Record<number, number>> = { 2: 10240, 3: 14848, 4: 20992 }

function moduleOf(level: MlKemLevel): WasmModule {
  const lengths = layout.lengthsOf(level)
  return {
    name: level.name.toLowerCase(),
    kind: 'kem',
    secrecy: 'constant-time',
    entry: 'entry/ml_kem.c',
    stackBytes: stackBytes[level.rank] as number,
    constants: {
      ...keccakConstants,
      ...zetaConstants(),
      RANK: level.rank,
      ETA1: level.eta1,
      U_BITS: level.uBits,
      V_BITS: level.vBits,
      ...statusConstants(layout.failures),
      EXPANDED_NOTHING: layout.EXPANDED_NOTHING,
      EXPANDED_MATRIX: layout.EXPANDED_MATRIX,
      EXPANDED_ALL: layout.EXPANDED_ALL,
      HYBRID_BYTES: layout.HYBRID_BYTES,
      PUBLIC_KEY_BYTES: lengths.publicKey,
      SECRET_KEY_BYTES: lengths.secretKey,
      CIPHERTEXT_BYTES: lengths.cipherText,
    },
  }
}

export default { modules: mlKemLevels.map(moduleOf) } satisfies Kind
