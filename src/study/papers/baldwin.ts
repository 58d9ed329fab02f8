/**
 * Baldwin, Moloney, Byrne, McGuire and Marnane, "A Hardware Analysis of Twisted Edwards Curves for
 * an Elliptic Curve Cryptosystem": Edwards against Jacobian formulas over one 192-bit field.
 */

import { mapEstimate, seededShuffle } from '../../measure/statistics.js'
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

/** Here a multiplier is a SIMD lane. */
type Lanes = 1 | 2

const onLanes = (id: string, lanes: Lanes) => (lanes === 2 ? `${id}/2-lanes` : id)

function variantOf(design: BaldwinDesign, lanes: Lanes): string {
  const { curve, coordinates, algorithm } = printedDesigns[design]
  return onLanes(`${curve}/${coordinates}/${algorithm}/fermat`, lanes)
}

/** The paper does not time the conversion to affine, so that is timed apart and taken off. */
function timed(design: BaldwinDesign, lanes: Lanes = 1): Difference {
  const { curve, coordinates } = printedDesigns[design]
  return [
    `${variantOf(design, lanes)}/weight-${SCALAR_WEIGHT}`,
    onLanes(`${curve}/${coordinates}/convert/fermat`, lanes),
  ]
}

const timedGain = (readings: Readings, design: BaldwinDesign) =>
  readings.ratioOfDifferences(timed(design, 1), timed(design, 2))

type Accounting = Pick<BaldwinOptions, 'stages' | 'accounting'>

const accountings = {
  printed: { stages: 'printed', accounting: 'printed' },
  corrected: { stages: 'printed', accounting: 'corrected' },
  rescheduled: { stages: 'scheduled', accounting: 'corrected' },
} as const satisfies Record<string, Accounting>

const printedGain = (design: BaldwinDesign) => printedSeconds(design, 1) / printedSeconds(design, 2)

/** The cycles on one multiplier over those on two. */
function modelledGain(lab: Lab, design: BaldwinDesign, accounting: Accounting): number {
  const cycles = (multipliers: number) =>
    lab.baldwinModel({ design, multipliers, ...accounting }).cycles
  return cycles(1) / cycles(2)
}

function secondMultiplierClaims(readings: Readings, lab: Lab): Claim[] {
  const predicted = (design: BaldwinDesign) => modelledGain(lab, design, accountings.corrected)
  return [
    figuresClaim('time', {
      id: 'second-multiplier/helps',
      claim: 'A second multiplier clearly speeds up each design: timed here, on two SIMD lanes',
      paper: baldwinDesigns.map((design) => times(printedGain(design))).join(', '),
      figures: baldwinDesigns.map((design) => timedGain(readings, design)),
      rule: above(1 + tolerance),
    }),
    figuresClaim('time', {
      id: 'second-multiplier/as-modelled',
      claim: "It gains what the paper's model predicts: the timed gain over the modelled one",
      paper: times(1),
      figures: baldwinDesigns.map((design) => {
        const gain = timedGain(readings, design)
        return gain && mapEstimate(gain, (value) => value / predicted(design))
      }),
      rule: about(1),
      note: 'In the model, two products at once take the time of one, and sums are nearly free. Neither is so on SIMD lanes.',
    }),
  ]
}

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
  return [...compared, ...secondMultiplierClaims(readings, lab), fourth]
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
        'What a second multiplier gains: in time in Table 1, in cycles in the model, and in time on two SIMD lanes here',
      columns: ['Design', 'Table 1', 'Corrected', 'Rescheduled', 'Timed here', 'On two lanes'],
      rows: baldwinDesigns.map((design) => [
        design,
        times(printedGain(design)),
        times(modelledGain(lab, design, accountings.corrected)),
        times(modelledGain(lab, design, accountings.rescheduled)),
        showFigure(timedGain(readings, design)),
        showMean(readings.difference(timed(design, 2)), seconds),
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
    "Four designs on 192-bit scalars of weight 96 over P-192's field: timed here on one SIMD lane and on two, and modelled in cycles from the paper's Table 2.",
  workloads: () =>
    ([1, 2] as const).flatMap((lanes) => [
      ...baldwinDesigns.map((design) =>
        multiplication({
          id: timed(design, lanes)[0],
          variant: variantOf(design, lanes),
          description: `The generator times a ${SCALAR_BITS}-bit scalar of weight ${SCALAR_WEIGHT}`,
          inputs: () => ({ scalars: scalars() }),
        }),
      ),
      ...registered(baldwinDesigns.map((design) => timed(design, lanes)[1])),
    ]),
  async judge(report) {
    const [readings, lab] = [new Readings(report), await loadLab()]
    return { claims: claims(readings, lab), tables: tables(readings, lab) }
  },
}
