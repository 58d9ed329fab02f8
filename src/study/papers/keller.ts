/** Keller and Marnane, "Low Power Elliptic Curve Cryptography": nine processors for B-163. */
import { type KellerResult, kellerModel } from '../lab/hardware/keller.js'
import { figuresClaim, powerClaim, sameClaim } from './claims.js'
import { registered } from './experiments.js'
import { Readings } from './readings.js'
import { about, above, below, exact } from './rules.js'
import type { Claim, FindingsTable, Paper } from './types.js'
import {
  joules,
  noFigure,
  ratiosAreMeans,
  seconds,
  showFigure,
  showMean,
  times,
} from './wording.js'

const M = 163
const digitSizes = [1, 16] as const

/** Section 5: the design that takes the least energy at each digit size. */
export const printedWinners = {
  1: { design: 'affine-x/ladder/divider', joules: 0.288e-3 },
  16: { design: 'lopez-dahab-x/ladder/itoh-tsujii', joules: 0.055e-3 },
}

const designs = () => kellerModel().map(({ design }) => design)
const workloadOf = (design: string) => `B-163/${design}`
const [division, product] = ['B-163/field/invert/divider', 'B-163/field/mul']

/** A design apart from its inversion, which only the last step of a projective one uses. */
const methodOf = (design: string) => design.slice(0, design.lastIndexOf('/'))

const fastestAt = (digitSize: number): KellerResult =>
  kellerModel({ digitSize }).reduce((best, next) => (next.cycles < best.cycles ? next : best))

/** The least digit size at which the model's fastest method is not that of digit size 1. */
function crossover(): number | undefined {
  const first = methodOf(fastestAt(1).design)
  const sizes = Array.from({ length: M }, (_, i) => i + 1)
  return sizes.find((digitSize) => methodOf(fastestAt(digitSize).design) !== first)
}

function modelledClaims(): Claim[] {
  const winner = (digitSize: 1 | 16, claim: string) =>
    sameClaim('hardware-model', {
      id: `winner/digit-${digitSize}`,
      claim: `${claim}: modelled at digit size ${digitSize}`,
      paper: methodOf(printedWinners[digitSize].design),
      here: methodOf(fastestAt(digitSize).design),
    })
  const changesAt = crossover()
  return [
    winner(1, 'The affine ladder wins where division is cheap'),
    winner(16, 'The López-Dahab ladder wins where division is dear'),
    figuresClaim('hardware-model', {
      id: 'crossover',
      claim: 'The winner changes as division grows dear: the least digit size at which it does',
      paper: '16 or less',
      figures: [changesAt === undefined ? null : exact(changesAt)],
      rule: below(digitSizes[1] + 1),
      show: String,
    }),
    sameClaim('hardware-model', {
      id: 'no-divider/modelled',
      claim: 'At digit size 16 the least-energy design, which has no divider, is also the fastest',
      paper: printedWinners[16].design,
      here: fastestAt(16).design,
    }),
  ]
}

function measuredClaims(readings: Readings): Claim[] {
  const { design: winner } = printedWinners[16]
  const overWinner = (design: string) =>
    readings.ratio(workloadOf(design), workloadOf(winner), 'grossJoules')
  const all = designs().map(workloadOf)
  return [
    figuresClaim(readings.energyEvidence, {
      id: 'winner/timed',
      claim: 'The López-Dahab ladder wins where division is dear: run here',
      paper: `the least energy at digit size 16, ${joules(printedWinners[16].joules)}`,
      figures: designs()
        .filter((design) => methodOf(design) !== methodOf(winner))
        .map(overWinner),
      rule: above(1),
      note: 'The seven other designs, each over that ladder with no divider.',
    }),
    figuresClaim(readings.energyEvidence, {
      id: 'no-divider/timed',
      claim: 'That ladder takes more energy with a divider than without: run here',
      paper: 'more, at digit size 16',
      figures: [overWinner(`${methodOf(winner)}/divider`)],
      rule: above(1),
    }),
    powerClaim(readings, {
      id: 'energy-follows-time',
      claim: 'Energy follows time',
      paper: 'nearly constant power',
      figures: all.map((workload) =>
        readings.ratio(
          all.map(() => workload),
          all,
          'watts',
        ),
      ),
      rule: about(1),
      note: "Each design's power over the mean of the nine.",
    }),
  ]
}

function tables(readings: Readings): FindingsTable[] {
  const modelledSeconds = (design: string, digitSize: number) =>
    (kellerModel({ digitSize }).find((result) => result.design === design) as KellerResult).seconds
  const unbeaten = readings.fastest(designs().map(workloadOf))
  const fastestHere = designs().filter((design) => unbeaten.includes(workloadOf(design)))
  const shownSizes = new Set([digitSizes[0], crossover() ?? digitSizes[1], digitSizes[1]])
  return [
    {
      title: 'The nine designs, timed here and modelled at 80 MHz',
      columns: ['Design', 'Here', ...digitSizes.map((size) => `Digit size ${size}`)],
      rows: designs().map((design) => [
        design,
        showMean(readings.total(workloadOf(design)), seconds),
        ...digitSizes.map((digitSize) => seconds(modelledSeconds(design, digitSize))),
      ]),
    },
    {
      title: `Where the winner changes. ${ratiosAreMeans}`,
      columns: ['Multiplier', 'Division ÷ product', 'Fastest method'],
      rows: [
        ...[...shownSizes].map((digitSize) => [
          `Digit size ${digitSize}`,
          times((2 * M) / Math.ceil(M / digitSize)),
          methodOf(fastestAt(digitSize).design),
        ]),
        [
          'Here',
          showFigure(readings.ratio(division, product)),
          [...new Set(fastestHere.map(methodOf))].join(' or ') || noFigure,
        ],
      ],
    },
  ]
}

export const keller: Paper = {
  id: 'keller',
  authors: ['Maurice Keller', 'William Marnane'],
  title: 'Low Power Elliptic Curve Cryptography',
  platform: 'A Xilinx Spartan-3L at 80 MHz, its power estimated by XPower',
  experiment:
    "Nine designs for a multiplication on B-163: run here, and modelled in cycles from the paper's Table 2 at multiplier digit sizes 1 and 16.",
  workloads: () => registered([...designs().map(workloadOf), division, product]),
  async judge(report) {
    const readings = new Readings(report)
    return { claims: [...modelledClaims(), ...measuredClaims(readings)], tables: tables(readings) }
  },
}
