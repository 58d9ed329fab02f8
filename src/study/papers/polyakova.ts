/** Maria Polyakova, "Elliptic Curve Timing": affine against Jacobian on P-192. */
import { figuresClaim } from './claims.js'
import { type Lab, loadLab, multiplication } from './experiments.js'
import { type Difference, Readings } from './readings.js'
import { about, above } from './rules.js'
import type { Claim, FindingsTable, Paper } from './types.js'
import { ratiosAreMeans, seconds, showFigure, showMean, showRange, times } from './wording.js'

/** Her scalars and her times in seconds. d1 and b1 exceed the order, and are not reduced. */
export const printed = {
  d1: {
    k: 6277101735386680763835789423207666416102355444464034512895n,
    affine: 0.174,
    jacobian: 0.073,
  },
  b1: {
    k: 6277101735386680863835289423297666416102355444464034512895n,
    affine: 0.142,
    jacobian: 0.092,
  },
  d2: { k: 22300745198530623141535718272648361505980415n, affine: 0.119, jacobian: 0.086 },
  b2: { k: 22300745198839623141535718272648321505980415n, affine: 0.121, jacobian: 0.073 },
  d3: { k: 633825300114114700748351602687n, affine: 0.101, jacobian: 0.069 },
  b3: { k: 693825300114114800748351632687n, affine: 0.109, jacobian: 0.063 },
}

type Name = keyof typeof printed

const names = Object.keys(printed) as Name[]

/** Her Jacobian formulas are the full addition and the doubling for any a. */
const variants = {
  affine: 'P-192/affine/naf/fermat',
  jacobian: 'P-192/jacobian-full-general/naf/fermat',
}

const pair = (name: Name): Difference => [
  `${variants.affine}/${name}`,
  `${variants.jacobian}/${name}`,
]
const printedRatio = (name: Name) => printed[name].affine / printed[name].jacobian
const printedGap = (name: Name) => printed[name].affine - printed[name].jacobian

/** Each scalar over the next shorter one of its kind. */
const steps: readonly (readonly [longer: Name, shorter: Name])[] = [
  ['d1', 'd2'],
  ['d2', 'd3'],
  ['b1', 'b2'],
  ['b2', 'b3'],
]
const stepsNote = `The figures are ${steps.map((step) => step.join(' over ')).join(', ')}.`
const printedSteps = (figure: (name: Name) => number) =>
  steps.map(([longer, shorter]) => times(figure(longer) / figure(shorter))).join(', ')

function claims(readings: Readings): Claim[] {
  const ratios = names.map((name) => readings.ratio(...pair(name)))
  const hers = names.map(printedRatio)
  return [
    figuresClaim('time', {
      id: 'jacobian-faster',
      claim: 'Affine is slower than Jacobian for each of the six scalars',
      paper: showRange(hers),
      figures: ratios,
      rule: above(1),
    }),
    figuresClaim('time', {
      id: 'affine-ratio',
      claim: 'Affine takes 1.4 to 2.4 times as long as Jacobian',
      paper: showRange(hers),
      figures: ratios,
      rule: about(Math.min(...hers), Math.max(...hers)),
    }),
    figuresClaim('time', {
      id: 'gap-grows',
      claim: 'The gap in seconds grows with the length of the scalar',
      paper: printedSteps(printedGap),
      figures: steps.map(([longer, shorter]) =>
        readings.ratioOfDifferences(pair(longer), pair(shorter)),
      ),
      rule: above(1),
      note: stepsNote,
    }),
    figuresClaim('time', {
      id: 'ratio-grows',
      claim: 'The gap as a ratio grows with the length of the scalar',
      paper: printedSteps(printedRatio),
      figures: steps.map((step) =>
        readings.ratioOf(step.flatMap(pair), (a, b, c, d) => a / b / (c / d)),
      ),
      rule: above(1),
      note: stepsNote,
    }),
  ]
}

function table(readings: Readings, lab: Lab): FindingsTable {
  const variant = lab.getVariant(variants.affine)
  return {
    title: `The six scalars. ${ratiosAreMeans}`,
    columns: ['Scalar', 'Bits', 'NAF weight', 'Affine', 'Jacobian', 'Ratio', 'Paper'],
    rows: names.map((name) => [
      name,
      String(printed[name].k.toString(2).length),
      String(variant.count(printed[name].k).pointAdd + 1),
      ...pair(name).map((workload) => showMean(readings.total(workload), seconds)),
      showFigure(readings.ratio(...pair(name))),
      times(printedRatio(name)),
    ]),
  }
}

export const polyakova: Paper = {
  id: 'polyakova',
  authors: ['Maria Polyakova'],
  title: 'Elliptic Curve Timing',
  platform: 'Python, on a machine that is not stated',
  experiment:
    "P-192's generator times her six scalars, unreduced, in affine and in Jacobian coordinates, by NAF with Fermat's inversion.",
  workloads: () =>
    names.flatMap((name) =>
      Object.values(variants).map((variant) =>
        multiplication({
          id: `${variant}/${name}`,
          variant,
          description: `The generator times Polyakova's scalar ${name}`,
          inputs: () => ({ scalars: [printed[name].k] }),
        }),
      ),
    ),
  async judge(report) {
    const readings = new Readings(report)
    return { claims: claims(readings), tables: [table(readings, await loadLab())] }
  },
}
