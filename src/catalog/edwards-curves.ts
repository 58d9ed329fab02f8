import { curve25519 } from './montgomery-curves.js'
import { field25519, type PrimeField, p192Field } from './prime-fields.js'

/**
 * ax² + y² = 1 + dx²y², with h·n points and a generator (gx, gy) of prime order n. a is a square
 * and d is not, which makes the addition law complete.
 */
export interface EdwardsCurve {
  readonly name: string
  readonly field: PrimeField
  readonly a: 1n | -1n
  readonly d: bigint
  readonly gx: bigint
  readonly gy: bigint
  readonly n: bigint
  readonly h: number
}

export const edwardsCurves: readonly EdwardsCurve[] = [
  {
    // For benchmarks only: it puts Edwards and Weierstrass curves on one field. d is the first of
    // 2, -2, 3, -3, … that is no square and gives 4 × prime points; gy is the least that serves.
    name: 'edwards192',
    field: p192Field,
    a: 1n,
    d: -306n,
    gx: 0xdf7bba9fb0557ec5c4a61742076446e6e7c0c2be55c36916n,
    gy: 6n,
    n: 0x3fffffffffffffffffffffffbc910f1cbb795c8db1cdbbf9n,
    h: 4,
  },
  {
    // From RFC 7748.
    name: 'edwards25519',
    field: field25519,
    a: -1n,
    d: 0x52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3n,
    gx: 0x216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51an,
    gy: 0x6666666666666666666666666666666666666666666666666666666666666658n,
    n: curve25519.n,
    h: 8,
  },
]
