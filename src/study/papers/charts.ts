/** Each paper's own finding as a chart. What was found here is what its claims were judged by. */

import {
  type Bar,
  barPanel,
  type Chart,
  linePanel,
  type Panel,
} from '../../measure/present/chart.js'
import { reportChart } from '../../measure/present/report-figures.js'
import type { Estimate, Report } from '../../measure/report/report.js'
import { kellerModel } from '../lab/hardware/keller.js'
import { printedMilliseconds } from './baldwin.js'
import { levels } from './banerjee-figures.js'
import { printed as polyakovaPrinted } from './polyakova.js'
import type { ReproducedPaper } from './reproduction.js'

/** The figure at a place in a claim, or null if the report lacks it. */
type FigureOf = (claim: string, place?: number) => Estimate | null

const name = 'finding'
const ratios = (title: string, bars: readonly Bar[]) => barPanel({ name, title, unit: '×', bars })
const theirs = (subject: string, ratio: number): Bar => ({
  label: `${subject}, in the paper`,
  value: { mean: ratio, low: null, high: null },
  tone: 5,
})
const ours = (label: string, value: Estimate | null): Bar => ({
  label,
  value,
  remark: value ? '' : 'not run',
})

function banerjee(figureOf: FigureOf, report?: Report): Panel[] {
  // A model's watts cancel in a ratio, and leave one of times.
  const here = report?.basis === 'modelled' ? 'timed here' : 'here'
  const exchanges = levels.flatMap(({ security, ecdh, sidh, energyRatio }) => {
    const pair = `${sidh.name} ÷ ${ecdh.name}`
    return [
      theirs(pair, energyRatio),
      ours(`${pair}, double-and-add, ${here}`, figureOf(`sidh-ratio/${security}/double-and-add`)),
      ours(`${pair}, our fast path, ${here}`, figureOf(`sidh-ratio/${security}/fast-path`)),
    ]
  })
  const doublings = levels
    .flatMap(({ ecdh, sidh }) => [ecdh, sidh])
    .flatMap(({ name, double: { millijoules } }) => [
      theirs(name, millijoules[0] / millijoules[1]),
      ours(`${name}, ${here}`, figureOf(`affine-ratio/${name}`)),
    ])
  return [
    ratios(`Energy of an exchange: SIDH over ECDH`, exchanges),
    ratios(`Energy of a doubling: affine over projective`, doublings),
  ]
}

function polyakova(figureOf: FigureOf): Panel[] {
  const bars = Object.entries(polyakovaPrinted).flatMap(([scalar, { k, affine, jacobian }], i) => {
    const subject = `${scalar}, ${k.toString(2).length} bits`
    return [
      theirs(subject, affine / jacobian),
      ours(`${subject}, here`, figureOf('jacobian-faster', i)),
    ]
  })
  return [ratios('Time on P-192: affine over Jacobian', bars)]
}

function baldwin(figureOf: FigureOf): Panel[] {
  const claim = 'edwards-60-percent'
  const modelled = printedMilliseconds['jacobian-double-and-add'].flatMap((jacobian, i) => {
    const subject = i === 0 ? '1 multiplier' : `${i + 1} multipliers`
    return [
      theirs(subject, jacobian / Number(printedMilliseconds['edwards-dedicated'][i])),
      {
        label: `${subject}, each doubling counted once`,
        value: figureOf(`${claim}/corrected`, i),
        tone: 1,
      },
    ]
  })
  const bars = [...modelled, ours('Timed here', figureOf(`${claim}/timed`))]
  return [ratios('Speed-up of Edwards over Jacobian double-and-add', bars)]
}

function keller(figureOf: FigureOf, report?: Report): Panel[] {
  const [from, to] = [1, 16]
  const methodOf = ({ coordinates, algorithm }: { coordinates: string; algorithm: string }) =>
    `${coordinates}/${algorithm}`
  const fastest = (digitSize: number, method?: string) =>
    kellerModel({ digitSize })
      .filter((design) => !method || methodOf(design) === method)
      .reduce((best, next) => (next.seconds < best.seconds ? next : best))
  const sizes = Array.from({ length: to }, (_, i) => from + i)
  const lines = [...new Set(kellerModel().map(methodOf))].map((label) => ({
    label,
    points: sizes.map((size) => [size, fastest(size, label).seconds] as const),
  }))
  const marks = sizes
    .filter((size) => size === figureOf('crossover')?.mean)
    .map((x) => ({
      x,
      y: fastest(x).seconds,
      label: `From digit size ${x}, ${methodOf(fastest(x))} is faster than ${methodOf(fastest(from))}`,
    }))
  const bars = kellerModel().map(({ design }) => {
    const result = report?.results.find(({ workload }) => workload === `B-163/${design}`)
    return ours(design, result?.secondsPerOp ?? null)
  })
  return [
    linePanel({
      name,
      title:
        'Modelled time against the multiplier’s digit size, each method with its faster inversion',
      x: { unit: '', from, to },
      y: { unit: 's' },
      lines,
      marks,
    }),
    ...(report ? [barPanel({ name, title: 'The nine designs, timed here', unit: 's', bars })] : []),
  ]
}

function antao(figureOf: FigureOf): Panel[] {
  return [
    ratios('A collapsed point over an ordinary one, on B-163', [
      ours('Bytes, against SEC 1 uncompressed', figureOf('half-the-bytes/uncompressed')),
      ours('Bytes, against SEC 1 compressed', figureOf('half-the-bytes/compressed')),
      ours('Field products of a multiplication', figureOf('almost-free/counted')),
      ours('Time here, inverting by Itoh-Tsujii', figureOf('almost-free/sequential')),
      ours('Time here, inverting by a divider', figureOf('almost-free/parallel')),
    ]),
  ]
}

const findings = new Map(Object.entries({ banerjee, polyakova, baldwin, keller, antao }))

/**
 * The panels `finding` and, on request, those of the report. Without a report it draws counts and
 * models. A saved paper that this version lacks gets the chart of its report.
 */
export function paperChart(
  paper: Omit<ReproducedPaper, 'report' | 'tables'> & { readonly report?: Report },
): Chart {
  const { id, title, authors, platform, claims, report } = paper
  const figureOf: FigureOf = (claim, place = 0) => {
    const figure = claims.find((each) => each.id === claim)?.figures[place] ?? null
    // A count or a model is exact, and gets no whisker.
    return figure && figure.low === figure.high ? { ...figure, low: null, high: null } : figure
  }
  const own = findings.get(id)?.(figureOf, report) ?? []
  const { panels = [], notes = [] } = report ? reportChart(report) : {}
  return {
    title,
    panels: [
      ...own,
      ...panels.map((panel) => (own.length > 0 ? { ...panel, onRequest: true } : panel)),
    ],
    notes: [`The paper: ${authors.join(', ')}. ${platform}`, ...notes],
  }
}
