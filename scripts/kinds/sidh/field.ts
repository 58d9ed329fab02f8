/** The field under SIDH: the shared constants, with products by rows and a check of their range. */
import type { RowLayout } from '../../../src/catalog/sidh.js'
import { abs, digitsOf } from '../../../src/study/lab/fields/numbers.js'
import { type FieldBuild, primeFieldBuild } from '../../wasm/prime-field.js'

export type PairedBackEnd = 'simd' | 'fused'

const sum = (values: readonly bigint[]) => values.reduce((total, value) => total + value, 0n)

const reducerOf = (p: bigint, { limbs, bits }: RowLayout) => digitsOf(p + 1n, bits, limbs, true)

/** The products a[i]·b[j] that have i + j = k. */
const columnOf = (a: readonly bigint[], b: readonly bigint[], k: number) =>
  a.map((limb, i) => limb * (b[k - i] ?? 0n)).filter((product) => product !== 0n)

/**
 * Throws unless all of field/fp2.h is exact in this layout, in the worst case. Returns the pieces
 * of a product that must be carried before the reduction adds to them.
 */
export function checkLayout(p: bigint, layout: RowLayout, backEnd: PairedBackEnd): number[] {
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

  // The worst case is a product: two terms, each with one factor of magnitude 2. A square has one
  // term with two such factors, which is as large but leaves fewer low parts.
  const element = [...Array<bigint>(limbs - 1).fill(carried), top]
  const doubled = element.map((limb) => 2n * limb)
  const quotient = Array<bigint>(limbs).fill(carried)
  const reducer = reducerOf(p, layout).map(abs)
  const product = (k: number) => columnOf(element, doubled, k).flatMap((term) => [term, term])
  const reduction = (k: number) => columnOf(quotient, reducer, k)
  const weights = Array.from({ length: 2 * limbs }, (_, k) => k)

  if (backEnd === 'simd') {
    const fits = (k: number) => sum(product(k)) + sum(reduction(k)) + 2n ** 64n / radix < 2n ** 63n
    demand(weights.every(fits), 'too little range for a column and its carry')
    return []
  }
  const pass = BigInt(rows) * (4n * carried * carried + radix)
  demand(
    pass < 2n ** 51n * radix && BigInt(rows) * radix < 2n ** 52n,
    'too little range for a pass',
  )

  // Each limb product leaves at most half a radix in its own piece, and the rest in the next.
  const piece = (column: (k: number) => bigint[], k: number) =>
    (BigInt(column(k).length) * radix) / 2n + sum(column(k - 1).map((term) => term / radix + 1n))
  const room = 2n ** 53n - 2n * (2n ** 53n / radix) // less two excesses from beneath
  demand(
    weights.every((k) => piece(product, k) < room && carried + piece(reduction, k) < room),
    'too little range for a piece',
  )
  return weights.filter((k) => piece(product, k) + piece(reduction, k) >= room)
}

export function sidhFieldBuild(p: bigint, layout: RowLayout, backEnd: PairedBackEnd): FieldBuild {
  const crowded = checkLayout(p, layout, backEnd)
  const shared = { ...layout, reduction: 'montgomery' } as const
  const field = primeFieldBuild({ p, integer: shared, fused: shared }, backEnd)
  const constants = {
    ...field.constants,
    FE_REDUCTION: `field/prime/reduce/${backEnd === 'fused' ? 'fused_' : ''}montgomery_rows.h`,
    FE_ROWS: layout.rows,
    FIRST_CROWDED: crowded[0] ?? 0,
    CROWDED_END: (crowded.at(-1) ?? -1) + 1,
  }
  return { ...field, constants }
}
