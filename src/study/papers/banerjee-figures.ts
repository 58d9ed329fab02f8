/**
 * The figures of Banerjee and Hasan, "Energy Efficiency Analysis of Elliptic Curve based
 * Cryptosystems", as printed.
 */

type Bits = readonly [secretKey: number, publicKey: number, sharedSecret: number]

/** The millijoules of one operation, and the watts while it ran. */
type Pair = readonly [affine: number, projective: number]

export interface PrintedCurve<Name extends string = string> {
  readonly name: Name
  /** Table I. */
  readonly bits: Bits
  /** Tables III and IV. */
  readonly double: { readonly millijoules: Pair; readonly watts: Pair }
  readonly add: { readonly millijoules: Pair; readonly watts: Pair }
  /** Table VI, in the order of `steps`. */
  readonly stepJoules: readonly number[]
}

export interface Level {
  /** As it stood before SIDH was broken. */
  readonly security: number
  readonly ecdh: PrintedCurve<'P-256' | 'P-384'>
  readonly sidh: PrintedCurve<'p503' | 'p751'>
  /** Table VII: SIDH over ECDH. */
  readonly powerRatio: number
  readonly energyRatio: number
}

export const steps = [
  { role: 'alice', step: 'keygen', name: 'Alice: key' },
  { role: 'bob', step: 'keygen', name: 'Bob: key' },
  { role: 'alice', step: 'derive', name: 'Alice: secret' },
  { role: 'bob', step: 'derive', name: 'Bob: secret' },
] as const

export const levels: readonly [Level, Level] = [
  {
    security: 128,
    ecdh: {
      name: 'P-256',
      bits: [256, 512, 256],
      double: { millijoules: [253.32, 3.87], watts: [25.67, 25.34] },
      add: { millijoules: [256.75, 4.02], watts: [26.35, 25.98] },
      stepJoules: [0.299, 0.275, 0.301, 0.287],
    },
    sidh: {
      name: 'p503',
      bits: [256, 3024, 1008],
      double: { millijoules: [270.03, 5.8], watts: [26.98, 25.93] },
      add: { millijoules: [268.31, 5.3], watts: [26.76, 26.31] },
      stepJoules: [12.66, 11.12, 10.85, 9.15],
    },
    powerRatio: 1.05,
    energyRatio: 37.67,
  },
  {
    security: 192,
    ecdh: {
      name: 'P-384',
      bits: [384, 768, 384],
      double: { millijoules: [592.67, 8.94], watts: [26.83, 26.05] },
      add: { millijoules: [594.02, 10.32], watts: [27.22, 25.95] },
      stepJoules: [0.819, 0.821, 0.822, 0.808],
    },
    sidh: {
      name: 'p751',
      bits: [384, 4512, 1504],
      double: { millijoules: [621.53, 11.32], watts: [27.13, 25.05] },
      add: { millijoules: [609.61, 12.53], watts: [27.02, 26.75] },
      stepJoules: [42.88, 38.36, 37.35, 35.45],
    },
    powerRatio: 1.07,
    energyRatio: 47.1,
  },
]

/** Tables II and V, in operations of the prime field. Products by constants are left out. */
export const printedCounts = {
  ecdh: {
    affine: { double: { mul: 2, sqr: 2, inv: 1 }, add: { mul: 2, sqr: 1, inv: 1 } },
    projective: { double: { mul: 7, sqr: 3, inv: 0 }, add: { mul: 12, sqr: 2, inv: 0 } },
  },
  sidh: {
    affine: { double: { mul: 15, sqr: 2, inv: 1 }, add: { mul: 10, sqr: 2, inv: 1 } },
    projective: { double: { mul: 10, sqr: 0, inv: 0 }, add: { mul: 13, sqr: 0, inv: 0 } },
  },
}
