/** A curve's form, with `prime` for a Weierstrass curve over a prime field. */
export type CurveFamily = 'prime' | 'montgomery' | 'edwards' | 'binary'

export type CoordinatesName =
  | 'affine'
  | 'projective'
  | 'jacobian'
  | 'jacobian-full'
  | 'jacobian-general'
  | 'jacobian-full-general'
  | 'unified'
  | 'extended'
  | 'lopez-dahab'
  | 'affine-x'
  | 'lopez-dahab-x'
  | 'collapsed'
  | 'complete'
  | 'xyzz'
  | 'modified-jacobian'
  | 'xz'
  | 'lambda'

export interface CoordinateSystem {
  readonly name: string
  readonly description: string
  readonly families: readonly CurveFamily[]
  /** What it can add: any two points, a point and an affine one, or two of known difference. */
  readonly addition: 'full' | 'mixed' | 'differential'
  /** Whether every point operation inverts or divides. */
  readonly affine?: true
  /** Whether one formula both adds and doubles. */
  readonly unified?: true
}

export type BuiltInSystem = CoordinateSystem & { readonly name: CoordinatesName }

/** Their formulas are in study/lab/formula. */
export const coordinateSystems: readonly BuiltInSystem[] = Object.freeze([
  {
    name: 'affine',
    description: 'affine coordinates',
    families: ['prime', 'montgomery', 'edwards', 'binary'],
    addition: 'full',
    affine: true,
  },
  {
    name: 'projective',
    description: 'standard projective coordinates',
    families: ['prime', 'edwards'],
    addition: 'full',
  },
  {
    name: 'jacobian',
    description: 'Jacobian coordinates with mixed addition',
    families: ['prime', 'binary'],
    addition: 'mixed',
  },
  {
    name: 'jacobian-full',
    description: 'Jacobian coordinates with full addition',
    families: ['prime', 'binary'],
    addition: 'full',
  },
  {
    name: 'jacobian-general',
    description: 'Jacobian coordinates with mixed addition and the doubling for any a',
    families: ['prime'],
    addition: 'mixed',
  },
  {
    name: 'jacobian-full-general',
    description: 'Jacobian coordinates with full addition and the doubling for any a',
    families: ['prime'],
    addition: 'full',
  },
  {
    name: 'modified-jacobian',
    description: 'modified Jacobian coordinates',
    families: ['prime'],
    addition: 'full',
  },
  {
    name: 'xyzz',
    description: 'XYZZ coordinates with mixed addition',
    families: ['prime'],
    addition: 'mixed',
  },
  {
    name: 'complete',
    description: 'projective coordinates with complete formulas',
    families: ['prime'],
    addition: 'full',
  },
  {
    name: 'xz',
    description: "Montgomery's x-only coordinates",
    families: ['montgomery'],
    addition: 'differential',
  },
  {
    name: 'unified',
    description: 'projective coordinates with one strongly unified formula',
    families: ['edwards'],
    addition: 'full',
    unified: true,
  },
  {
    name: 'extended',
    description: 'extended Edwards coordinates',
    families: ['edwards'],
    addition: 'full',
  },
  {
    name: 'lopez-dahab',
    description: 'López-Dahab coordinates with mixed addition',
    families: ['binary'],
    addition: 'mixed',
  },
  {
    name: 'lambda',
    description: 'lambda coordinates',
    families: ['binary'],
    addition: 'full',
  },
  {
    name: 'affine-x',
    description: 'affine x-only coordinates',
    families: ['binary'],
    addition: 'differential',
    affine: true,
  },
  {
    name: 'lopez-dahab-x',
    description: 'López-Dahab x-only coordinates',
    families: ['binary'],
    addition: 'differential',
  },
  {
    name: 'collapsed',
    description: 'López-Dahab x-only coordinates on collapsed points',
    families: ['binary'],
    addition: 'differential',
  },
])
