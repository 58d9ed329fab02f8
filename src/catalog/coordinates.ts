import type { CurveFamily } from './lab-curves.js'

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

export interface CoordinateSystem {
  readonly name: CoordinatesName
  readonly description: string
  readonly families: readonly CurveFamily[]
  /** What it can add: any two points, a point and an affine one, or two of known difference. */
  readonly addition: 'full' | 'mixed' | 'differential'
  /** Whether every point operation inverts or divides. */
  readonly affine?: true
  /** Whether one formula both adds and doubles. */
  readonly unified?: true
}

/** The C knows each by its place here. */
export const coordinateSystems: readonly CoordinateSystem[] = Object.freeze([
  {
    name: 'affine',
    description: 'affine coordinates',
    families: ['prime', 'edwards', 'binary'],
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
