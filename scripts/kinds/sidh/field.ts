/** The field under SIDH: the shared constants, with products by rows and a check of their range. */
import type { RowLayout } from '../../../src/catalog/sidh.js'
import { abs, digitsOf } from '../../../src/study/lab/fields/numbers.js'
import { type FieldBuild, primeFieldBuild } from '../../wasm/prime-field.js'

export type PairedBackEnd = 'simd' | 'fused'

const sum = (values: readonly bigint[]) => values.reduce((total, value) => total + value, 0n)

const reducerOf = (p: bigint, { limbs, bits }: RowLayout) => digitsOf(p + 1n, bits, limbs, true)

/** Throws unless all of field/fp2.h is exact in this layout, in the worst case. */
export function checkLayout(p: bigint, layout: RowLayout, backEnd: PairedBackEnd): void {
  const { limbs, bits, rows } = layout
  const demand = (holds: boolean, what: string) => {
    if (!holds) throw new Error(`${limbs} limbs of ${bits} bits (${backEnd}) leave ${what}`)
  }
  const radix = 1n << BigInt(bits)
  const topWeight = radix ** BigInt(limbs - 1)
  demand(topWeight * radix >= 36n * p, 'R below 36p, so that values grow without bound')

  // A carry leaves a limb just over half a radix. The top limb holds a value of size 8 at most.
  const carried = radix / 2n + (backEnd === 'fused' ? 2n ** 53n / radix : 2n)
  const top = (8n * p) / topWeight + 2n
  demand(top <= radix / 2n, 'no room in the top limb')

  const reducer = reducerOf(p, layout).filter((digit) => digit !== 0n)
  const reduction = carried * sum(reducer.map(abs))
  // No column has more products of full limbs than this, nor more that hold a top limb.
  const fullest = BigInt(limbs - 1) * carried ** 2n + 2n * top * carried

  // A product has two terms with factors of magnitude 1, and a square one with both of magnitude 2.
  for (const { terms, weight } of [
    { terms: 2, weight: 1n },
    { terms: 1, weight: 4n },
  ]) {
    const total = BigInt(terms) * weight * fullest + reduction
    if (backEnd === 'simd') {
      demand(total + 2n ** 64n / radix < 2n ** 63n, 'too little range for a column and its carry')
      continue
    }
    const pass = BigInt(rows) * (weight * carried * carried + radix)
    demand(
      pass < 2n ** 51n * radix && BigInt(rows) * radix < 2n ** 52n,
      'too little range for a pass',
    )
    // Each limb product leaves at most half a radix in its own digit, and the rest in the next.
    const lowParts = BigInt(terms * limbs + reducer.length) * (radix / 2n + 1n)
    demand(lowParts + total / radix + radix < 2n ** 53n, 'too little range for a digit')
  }
}

export function sidhFieldBuild(p: bigint, layout: RowLayout, backEnd: PairedBackEnd): FieldBuild {
  checkLayout(p, layout, backEnd)
  const shared = { ...layout, reduction: 'montgomery' } as const
  const field = primeFieldBuild({ p, integer: shared, fused: shared }, backEnd)
  const constants = {
    ...field.constants,
    FE_REDUCTION: `field/prime/reduce/${backEnd === 'fused' ? 'fused_' : ''}montgomery_rows.h`,
    FE_ROWS: layout.rows,
  }
  return { ...field, constants }
}
