/** The curves and KEMs by name, for a program that lets its user choose among them. */

import { findKemName, hybridSchemes, type KemName, mlKemLevels } from '../../catalog/kems.js'
import { curveNames } from '../../catalog/names.js'
import { loadKem } from './kem.js'
import { loadCurve } from './load-curve.js'

export { loadCurve, loadKem }

/** A name that `loadCurve` takes or, if it is no curve, that `loadKem` takes. */
export type Scheme =
  | { readonly kind: 'curve' | 'ml-kem'; readonly name: string }
  | {
      readonly kind: 'hybrid'
      readonly name: string
      readonly lattice: string
      readonly curve: string
    }

/** A hybrid's name starts with that of its level of ML-KEM, without the hyphens. */
const latticeOf = (hybrid: string) => (findKemName(hybrid.replace(/-.*/, '')) as KemName).name

/** Every curve, then every KEM. Listing them loads no WebAssembly. */
export const listSchemes = (): Scheme[] => [
  ...curveNames.map(({ name }): Scheme => ({ kind: 'curve', name })),
  ...mlKemLevels.map(({ kind, name }) => ({ kind, name })),
  ...hybridSchemes.map(({ kind, name, curve }) => ({
    kind,
    name,
    lattice: latticeOf(name),
    curve,
  })),
]
