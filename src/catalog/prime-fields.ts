/** How a field's elements are held: `limbs` signed limbs of `bits` bits, and how products shrink. */
export interface Layout {
  readonly limbs: number
  readonly bits: number
  /**
   * 'montgomery' needs p = -1 modulo 2^bits, and 'fold' needs p just below a power of two. 'golden'
   * is for integer limbs and p = φ² - φ - 1, where φ is half of the limbs.
   */
  readonly reduction: 'montgomery' | 'fold' | 'golden'
}

export interface PrimeField {
  readonly p: bigint
  /** The layout of the scalar and baseline SIMD back ends. */
  readonly integer: Layout
  /** The layout of the relaxed-SIMD back end, where that one is faster. */
  readonly fused?: Layout
}

export const p192Field: PrimeField = {
  p: 2n ** 192n - 2n ** 64n - 1n,
  integer: { limbs: 7, bits: 29, reduction: 'montgomery' },
}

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
  fused: { limbs: 6, bits: 43, reduction: 'fold' },
}

export const field448: PrimeField = {
  p: 2n ** 448n - 2n ** 224n - 1n,
  integer: { limbs: 16, bits: 28, reduction: 'golden' },
  fused: { limbs: 10, bits: 45, reduction: 'fold' },
}
