/**
 * The figures of Baldwin, Moloney, Byrne, McGuire and Marnane, "A Hardware Analysis of Twisted
 * Edwards Curves for an Elliptic Curve Cryptosystem", Tables 1 and 2, as printed.
 */

export type PrintedCost = readonly [productStages: number, additionStages: number, clocks: number]

/** One processor. Its power is at 10 MHz. In the Jacobian designs, `add` includes a doubling. */
export type PrintedBuild = readonly [
  clockMHz: number,
  slices: number,
  milliwatts: number,
  double: PrintedCost,
  add: PrintedCost,
]

interface Design {
  readonly curve: string
  readonly coordinates: string
  readonly algorithm: 'binary' | 'always'
  /** On 1, 2, 3 and 4 multipliers. */
  readonly builds: readonly PrintedBuild[]
}

export const baldwinDesigns = [
  'jacobian-double-and-add',
  'jacobian-double-and-add-always',
  'edwards-dedicated',
  'edwards-unified',
] as const

export type BaldwinDesign = (typeof baldwinDesigns)[number]

export const printedDesigns: Readonly<Record<BaldwinDesign, Design>> = {
  'jacobian-double-and-add': {
    curve: 'P-192',
    coordinates: 'jacobian-full-general',
    algorithm: 'binary',
    builds: [
      [27.921, 1703, 88.04, [10, 13, 1948], [26, 20, 5035]],
      [28.333, 2896, 96.53, [6, 13, 1178], [13, 20, 2538]],
      [27.84, 3988, 109.58, [5, 13, 962], [9, 20, 1770]],
      [26.438, 4654, 107.52, [5, 13, 962], [8, 20, 1578]],
    ],
  },
  'jacobian-double-and-add-always': {
    curve: 'P-192',
    coordinates: 'jacobian-full-general',
    algorithm: 'always',
    builds: [
      [28.539, 1702, 87.84, [25, 20, 4842], [25, 20, 4842]],
      [28.183, 2897, 100.56, [13, 20, 2538], [13, 20, 2538]],
      [27.808, 3989, 106.99, [9, 20, 1770], [9, 20, 1770]],
      [26.68, 4654, 105.73, [8, 20, 1578], [8, 20, 1578]],
    ],
  },
  'edwards-dedicated': {
    curve: 'edwards192',
    coordinates: 'projective',
    algorithm: 'binary',
    builds: [
      [28.245, 1703, 88.08, [8, 7, 1536], [12, 8, 2322]],
      [28.746, 2898, 98.67, [4, 7, 770], [8, 6, 1550]],
      [28.01, 4269, 115.82, [3, 7, 578], [5, 7, 976]],
      [25.097, 4654, 105.93, [3, 7, 578], [5, 6, 974]],
    ],
  },
  'edwards-unified': {
    curve: 'edwards192',
    coordinates: 'unified',
    algorithm: 'binary',
    builds: [
      [27.976, 1700, 88.09, [14, 5, 2700], [14, 5, 2700]],
      [27.852, 3171, 98.67, [9, 4, 1736], [9, 4, 1736]],
      [27.816, 4553, 115.82, [7, 4, 1352], [7, 4, 1352]],
      [25.052, 4654, 105.93, [6, 4, 1160], [6, 4, 1160]],
    ],
  },
}
