/** How a field's elements are held: `limbs` signed limbs of `bits` bits, and how products shrink. */
export interface LimbLayout {
  readonly limbs: number
  readonly bits: number
  /**
   * 'montgomery' needs p = -1 modulo 2^bits, and 'fold' needs p just below a power of two. 'golden'
   * is for integer limbs and p = φ² - φ - 1, where φ is half of the limbs. 'general_montgomery'
   * takes any prime, and nearly twice as long.
   */
  readonly reduction: 'montgomery' | 'fold' | 'golden' | 'general_montgomery'
}

export interface FusedLayout extends LimbLayout {
  /** Limbs of 51 bits leave a double no room for sums, so their columns are summed as integers. */
  readonly hasIntegerColumns?: boolean
}

export interface PrimeField {
  readonly p: bigint
  /** The layout of the scalar and baseline SIMD back ends. */
  readonly integer: LimbLayout
  /** The layout of the relaxed-SIMD back end, where that one is faster. */
  readonly fused?: FusedLayout
}

export const p192Field: PrimeField = {
  p: 2n ** 192n - 2n ** 64n - 1n,
  integer: { limbs: 7, bits: 29, reduction: 'montgomery' },
}

// Five limbs of 52 bits with integer columns, as X25519 has, make a product 11 to 18% slower on an
// AMD Zen 5, though faster on an Intel Ice Lake.
export const p256Field: PrimeField = {
  p: 2n ** 256n - 2n ** 224n + 2n ** 192n + 2n ** 96n - 1n,
  integer: { limbs: 9, bits: 29, reduction: 'montgomery' },
  fused: { limbs: 6, bits: 44, reduction: 'montgomery' },
}

export const p384Field: PrimeField = {
  p: 2n ** 384n - 2n ** 128n - 2n ** 96n + 2n ** 32n - 1n,
  integer: { limbs: 14, bits: 28, reduction: 'montgomery' },
  fused: { limbs: 9, bits: 43, reduction: 'fold' },
}

export const p521Field: PrimeField = {
  p: 2n ** 521n - 1n,
  integer: { limbs: 19, bits: 28, reduction: 'montgomery' },
  fused: { limbs: 12, bits: 44, reduction: 'fold' },
}

export const secp256k1Field: PrimeField = {
  p: 2n ** 256n - 2n ** 32n - 977n,
  integer: { limbs: 9, bits: 29, reduction: 'fold' },
  fused: { limbs: 6, bits: 43, reduction: 'fold' },
}

export const field25519: PrimeField = {
  p: 2n ** 255n - 19n,
  integer: { limbs: 9, bits: 29, reduction: 'fold' },
  fused: { limbs: 5, bits: 51, reduction: 'fold', hasIntegerColumns: true },
}

export const field448: PrimeField = {
  p: 2n ** 448n - 2n ** 224n - 1n,
  integer: { limbs: 16, bits: 28, reduction: 'golden' },
  fused: { limbs: 10, bits: 45, reduction: 'fold' },
}

export const brainpoolP256Field: PrimeField = {
  p: 0xa9fb57dba1eea9bc3e660a909d838d726e3bf623d52620282013481d1f6e5377n,
  integer: { limbs: 9, bits: 29, reduction: 'general_montgomery' },
  fused: { limbs: 6, bits: 44, reduction: 'general_montgomery' },
}

export const brainpoolP384Field: PrimeField = {
  p: 0x8cb91e82a3386d280f5d6f7e50e641df152f7109ed5456b412b1da197fb71123acd3a729901d1a71874700133107ec53n,
  integer: { limbs: 14, bits: 28, reduction: 'general_montgomery' },
  fused: { limbs: 9, bits: 44, reduction: 'general_montgomery' },
}

export const brainpoolP512Field: PrimeField = {
  p: 0xaadd9db8dbe9c48b3fd4e6ae33c9fc07cb308db3b3c9d20ed6639cca703308717d4d9b009bc66842aecda12ae6a380e62881ff2f2d82c68528aa6056583a48f3n,
  integer: { limbs: 19, bits: 28, reduction: 'general_montgomery' },
  fused: { limbs: 12, bits: 44, reduction: 'general_montgomery' },
}
