/**
 * Antão, Chaves and Sousa, "Efficient Elliptic Curve Cryptography with Collapsed Representation":
 * the López-Dahab ladder with y, and on points that never have one.
 */
import { radioEnergy } from '../../measure/report/cost.js'
import { figuresClaim, sameClaim } from './claims.js'
import { type Lab, loadLab, registered } from './experiments.js'
import { Readings } from './readings.js'
import { about, below, exact } from './rules.js'
import type { Claim, FindingsTable, Paper } from './types.js'
import {
  change,
  joules,
  ratiosAreMeans,
  seconds,
  showCost,
  showFigure,
  showMean,
} from './wording.js'

/** Table 1(a): the operations of the last step. Table 1(b): the cycles of a whole multiplication. */
export const printed = {
  finalStep: {
    'lopez-dahab-x': { mul: 10, sqr: 1, inv: 1, add: 6 },
    collapsed: { mul: 11, sqr: 0, inv: 1, add: 3 },
  },
  cycles: {
    sequential: { 'lopez-dahab-x': 201618, collapsed: 201750 },
    parallel: { 'lopez-dahab-x': 14388, collapsed: 14388 },
  },
}

type Form = keyof typeof printed.finalStep
type Design = keyof typeof printed.cycles

const forms: Readonly<Record<Form, string>> = { 'lopez-dahab-x': 'with y', collapsed: 'collapsed' }
const inversions: Readonly<Record<Design, string>> = {
  sequential: 'itoh-tsujii',
  parallel: 'divider',
}
const keysOf = <Key extends string>(record: Readonly<Record<Key, unknown>>) =>
  Object.keys(record) as Key[]

/** The paper names no field. */
const ladder = (form: Form, design: Design) => `B-163/${form}/ladder/${inversions[design]}`
const exchanges = ['B-163/derive', 'B-163/derive-collapsed'] as const

/** "Almost nothing" is taken as under 1%. */
const almostNothing = below(1.01)
const printedCost = (design: Design) =>
  change(printed.cycles[design].collapsed / printed.cycles[design]['lopez-dahab-x'])

const encodings = ['uncompressed', 'compressed', 'collapsed'] as const

type KeyBytes = { readonly name: string } & Readonly<Record<(typeof encodings)[number], number>>

/** The lengths of a real public key on a curve over each of the three binary fields. */
async function keyBytes(): Promise<KeyBytes[]> {
  const curves = [
    (await import('../../generated/curves/b163.js')).b163,
    (await import('../../generated/curves/b233.js')).b233,
    (await import('../../generated/curves/b283.js')).b283,
  ]
  return curves.map(({ name, keygen, convertPublicKey }) => {
    const { publicKey } = keygen()
    const lengths = encodings.map((encoding) => [
      encoding,
      convertPublicKey(publicKey, encoding).length,
    ])
    return { name, ...Object.fromEntries(lengths) }
  })
}

function claims(readings: Readings, lab: Lab, keys: readonly KeyBytes[]): Claim[] {
  /** With those by constants and those inside the inversion. A square is far cheaper here. */
  const products = (form: Form) => {
    const { counts } = lab.getVariant(ladder(form, 'sequential')).workload()
    return counts.mul + counts.mulConstant + counts.innerMul
  }
  return [
    ...(['uncompressed', 'compressed'] as const).map((encoding) =>
      figuresClaim('count', {
        id: `half-the-bytes/${encoding}`,
        claim: `A collapsed point takes half the bytes: against SEC 1 ${encoding}`,
        paper: 'half',
        figures: keys.map((key) => exact(key.collapsed / key[encoding])),
        rule: about(0.5),
        note: `On ${keys.map(({ name }) => name).join(', ')}.`,
      }),
    ),
    ...keysOf(forms).map((form) =>
      sameClaim('count', {
        id: `final-step/${form}`,
        claim: `The operations of the last step, ${forms[form]}`,
        paper: showCost(printed.finalStep[form]),
        here: showCost(lab.getOperation(`B-163/${form}/convert/${inversions.sequential}`).count()),
      }),
    ),
    figuresClaim('count', {
      id: 'almost-free/counted',
      claim: 'Collapsing costs almost nothing: in products of a whole multiplication',
      paper: `one more product, ${printedCost('sequential')} in cycles`,
      figures: [exact(products('collapsed') / products('lopez-dahab-x'))],
      rule: almostNothing,
      show: change,
    }),
    ...keysOf(inversions).map((design) =>
      figuresClaim('time', {
        id: `almost-free/${design}`,
        claim: `Collapsing costs almost nothing: timed with the ${design} design's inversion, ${inversions[design]}`,
        paper: `${printedCost(design)} in cycles`,
        figures: [readings.ratio(ladder('collapsed', design), ladder('lopez-dahab-x', design))],
        rule: almostNothing,
        show: change,
      }),
    ),
  ]
}

function tables(readings: Readings, keys: readonly KeyBytes[]): FindingsTable[] {
  const radio = readings.report?.settings.radioJoulesPerByte
  const sent = (bytes: number) =>
    radio ? `${bytes} B, ${joules(radioEnergy({ bytes }, radio).bytes)}` : `${bytes} B`
  const row = (name: string, whole: string, collapsed: string) => [
    name,
    ...[whole, collapsed].map((workload) => showMean(readings.total(workload), seconds)),
    showFigure(readings.ratio(collapsed, whole), change),
  ]
  return [
    {
      title: `A public key on the wire${radio ? `, and its energy at ${joules(radio)} a byte` : ''}`,
      columns: ['Curve', 'Uncompressed', 'Compressed', 'Collapsed'],
      rows: keys.map((key) => [key.name, ...encodings.map((encoding) => sent(key[encoding]))]),
    },
    {
      title: `Time on B-163. ${ratiosAreMeans}`,
      columns: ['Operation', 'With y', 'Collapsed', 'Change'],
      rows: [
        ...keysOf(inversions).map((design) =>
          row(
            `Ladder, ${inversions[design]}`,
            ladder('lopez-dahab-x', design),
            ladder('collapsed', design),
          ),
        ),
        row('deriveSecret, validation included', ...exchanges),
      ],
    },
  ]
}

export const antao: Paper = {
  id: 'antao',
  authors: ['Samuel Antão', 'Ricardo Chaves', 'Leonel Sousa'],
  title: 'Efficient Elliptic Curve Cryptography with Collapsed Representation',
  platform: 'A Xilinx Virtex-4, over a field that is not stated',
  experiment:
    'The bytes sent, the operations and the time of the López-Dahab ladder on B-163, with and without collapsing.',
  workloads: () =>
    registered([
      ...keysOf(inversions).flatMap((design) => keysOf(forms).map((form) => ladder(form, design))),
      ...exchanges,
    ]),
  async judge(report) {
    const [readings, lab, keys] = [new Readings(report), await loadLab(), await keyBytes()]
    return { claims: claims(readings, lab, keys), tables: tables(readings, keys) }
  },
}
