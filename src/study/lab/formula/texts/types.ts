import type { FormulaOperation } from '../types.js'

/**
 * The formulas of one coordinate system on one form of curve, without their headings. Of several
 * for one operation, a curve takes the first whose assumptions it meets.
 */
export type Texts = {
  readonly system: string
  readonly source: string
} & { readonly [Operation in FormulaOperation]?: readonly string[] }
