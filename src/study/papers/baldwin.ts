/**
 * Baldwin, Moloney, Byrne, McGuire and Marnane, "A Hardware Analysis of Twisted Edwards Curves for
 * an Elliptic Curve Cryptosystem": Edwards against Jacobian formulas over one 192-bit field.
 */

import { seededShuffle } from '../../measure/statistics.js'
import type { BaldwinOptions } from '../lab/hardware/baldwin.js'
import {
  type BaldwinDesign,
  baldwinDesigns,
  printedDesigns,
} from '../lab/hardware/baldwin-designs.js'
import { figuresClaim } from './claims.js'
import { type Lab, loadLab, multiplication, registered } from './experiments.js'
import { type Difference, Readings } from './readings.js'
import { about, above, below, exact, type Rule, tolerance } from './rules.js'
import type { Claim, FindingsTable, Paper } from './types.js'
import { ratiosAreMeans, seconds, showFigure, showMean, times } from './wording.js'

/** Table 1: milliseconds on 1, 2, 3 and 4 multipliers. */
export const printedMilliseconds: Readonly<Record<BaldwinDesign, readonly number[]>> = {
  'jacobian-double-and-add': [30.704, 16.582, 12.917, 12.905],
  'jacobian-double-and-add-always': [48.863, 25.935, 18.331, 17.012],
  'edwards-dedicated': [18.428, 10.565, 7.448, 7.836],
  'edwards-unified': [27.247, 19.743, 18.041, 12.543],
}

const multiplierCounts = [1, 2, 3, 4]
const [plain, always, dedicated, unified] = baldwinDesigns

const printedSeconds = (design: BaldwinDesign, multipliers: number) =>
  (printedMilliseconds[design][multipliers - 1] as number) / 1000

/** Each speed-up is the time of `slower` over the time of `faster`. */
const comparisons: readonly {
  id: string
  claim: string
  slower: BaldwinDesign
  faster: BaldwinDesign
  rule: Rule
}[] = [
  {
    id: 'edwards-60-percent',
    claim: 'Edwards is 60% faster than Jacobian double-and-add',
    ...{ slower: plain, faster: dedicated, rule: about(1.6) },
  },
  {
    id: 'unified-keeps-up',
    claim: 'Unified Edwards keeps up with double-and-add',
    ...{ slower: plain, faster: unified, rule: above(1 - tolerance) },
  },
  {
    id: 'unified-beats-always',
    claim: 'Unified Edwards clearly beats double-and-add-always',
    ...{ slower: always, faster: unified, rule: above(1 + tolerance) },
  },
]

const SCALAR_BITS = 192
const SCALAR_WEIGHT = 96

/** Eight fixed scalars of the paper's length and weight. All four designs get the same ones. */
function scalars(): bigint[] {
  const shuffle = seededShuffle(SCALAR_BITS)
  const lowBits = Array.from({ length: SCALAR_BITS - 1 }, (_, i) => (i < SCALAR_WEIGHT - 1 ? 1 : 0))
  return Array.from({ length: 8 }, () => BigInt(`0b1${shuffle(lowBits).join('')}`))
}

function variantOf(design: BaldwinDesign): string {
  const { curve, coordinates, algorithm } = printedDesigns[design]
  return `${curve}/${coordinates}/${algorithm}/fermat`
}

/** The paper does not time the conversion to affine, so that is timed apart and taken off. */
function timed(design: BaldwinDesign): Difference {
  const { curve, coordinates } = printedDesigns[design]
  return [`${variantOf(design)}/weight-${SCALAR_WEIGHT}`, `${curve}/${coordinates}/convert/fermat`]
}

type Accounting = Pick<BaldwinOptions, 'stages' | 'accounting'>

const accountings = {
  printed: { stages: 'printed', accounting: 'printed' },
  corrected: { stages: 'printed', accounting: 'corrected' },
  rescheduled: { stages: 'scheduled', accounting: 'corrected' },
} as const satisfies Record<string, Accounting>

function claims(readings: Readings, lab: Lab): Claim[] {
  const cycles = (design: BaldwinDesign, multipliers: number, accounting: Accounting) =>
    lab.baldwinModel({ design, multipliers, ...accounting }).cycles

  const compared = comparisons.flatMap(({ id, claim, slower, faster, rule }) => {
    const theirs = (n: number) => times(printedSeconds(slower, n) / printedSeconds(faster, n))
    const modelled = (name: keyof typeof accountings, how: string) =>
      figuresClaim('hardware-model', {
        id: `${id}/${name}`,
        claim: `${claim}: on 1 to 4 multipliers, ${how}`,
        paper: multiplierCounts.map(theirs).join(', '),
        figures: multiplierCounts.map((n) =>
          exact(cycles(slower, n, accountings[name]) / cycles(faster, n, accountings[name])),
        ),
        rule,
      })
    return [
      figuresClaim('time', {
        id: `${id}/timed`,
        claim: `${claim}: timed here`,
        paper: `${theirs(1)} on one multiplier`,
        figures: [readings.ratioOfDifferences(timed(slower), timed(faster))],
        rule,
      }),
      modelled('printed', 'as printed'),
      modelled('corrected', 'with each doubling counted once'),
    ]
  })

  const unprotected = [plain, dedicated]
  const fourth = figuresClaim('hardware-model', {
    id: 'fourth-multiplier',
    claim: 'A fourth multiplier adds little to the unprotected designs',
    paper: unprotected
      .map((design) => times(printedSeconds(design, 3) / printedSeconds(design, 4)))
      .join(', '),
    figures: unprotected.map((design) =>
      exact(cycles(design, 3, accountings.corrected) / cycles(design, 4, accountings.corrected)),
    ),
    rule: below(1 + tolerance),
    note: 'The speed-ups over three multipliers, of Jacobian double-and-add and of dedicated Edwards.',
  })
  return [...compared, fourth]
}

function tables(readings: Readings, lab: Lab): FindingsTable[] {
  return [
    {
      title: `Timed here, less the final conversion. ${ratiosAreMeans}`,
      columns: ['Design', 'Time', 'Speed-up over double-and-add'],
      rows: baldwinDesigns.map((design) => [
        design,
        showMean(readings.difference(timed(design)), seconds),
        showFigure(readings.ratioOfDifferences(timed(plain), timed(design))),
      ]),
    },
    {
      title:
        "Modelled at the paper's clocks. Rescheduled is corrected, with this package's formulas in the fewest stages",
      columns: ['Design', 'Multipliers', 'Table 1', 'As printed', 'Corrected', 'Rescheduled'],
      rows: baldwinDesigns.flatMap((design) =>
        multiplierCounts.map((multipliers) => [
          design,
          String(multipliers),
          seconds(printedSeconds(design, multipliers)),
          ...Object.values(accountings).map((accounting) =>
            seconds(lab.baldwinModel({ design, multipliers, ...accounting }).seconds),
          ),
        ]),
      ),
    },
  ]
}

export const baldwin: Paper = {
  id: 'baldwin',
  authors: [
    'Brian Baldwin',
    'Richard Moloney',
    'Andrew Byrne',
    'Gary McGuire',
    'William P. Marnane',
  ],
  title: 'A Hardware Analysis of Twisted Edwards Curves for an Elliptic Curve Cryptosystem',
  platform: 'A Xilinx Spartan-3E processor with 1 to 4 multipliers',
  experiment:
    "Four designs on 192-bit scalars of weight 96 over P-192's field: timed here, and modelled in cycles from the paper's Table 2.",
  workloads: () => [
    ...baldwinDesigns.map((design) =>
      multiplication({
        id: timed(design)[0],
        variant: variantOf(design),
        description: `The generator times a ${SCALAR_BITS}-bit scalar of weight ${SCALAR_WEIGHT}`,
        inputs: () => ({ scalars: scalars() }),
      }),
    ),
    ...registered(baldwinDesigns.map((design) => timed(design)[1])),
  ],
  async judge(report) {
    const [readings, lab] = [new Readings(report), await loadLab()]
    return { claims: claims(readings, lab), tables: tables(readings, lab) }
  },
}
