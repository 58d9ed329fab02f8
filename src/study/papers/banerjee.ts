/**
 * Banerjee and Hasan, "Energy Efficiency Analysis of Elliptic Curve based Cryptosystems": affine
 * against projective coordinates, and ECDH against SIDH.
 */
import { type SidhStep, sidhWarning } from '../../catalog/sidh.js'
import { joulesPerWattHour } from '../../measure/meters/battery.js'
import { formatCount } from '../../measure/report/figures.js'
import { sum } from '../../measure/statistics.js'
import type { FieldCounts } from '../recording.js'
import type { WorkloadEntry } from '../workloads/types.js'
import { type Level, levels, type PrintedCurve, printedCounts, steps } from './banerjee-figures.js'
import { thenAndNow, workloadsSince } from './banerjee-today.js'
import { figuresClaim, powerClaim, processorPowerClaim, sameClaim } from './claims.js'
import { loadLab, multiplication, registered } from './experiments.js'
import { Readings } from './readings.js'
import { about, above, exact } from './rules.js'
import type { Claim, FindingsTable, Paper } from './types.js'
import {
  joules,
  noFigure,
  ratiosAreMeans,
  seconds,
  showCost,
  showEnergy,
  showMean,
  showRange,
  times,
  watts,
} from './wording.js'

const PRINTED_WATT_HOURS = 60

const operations = ['double', 'add'] as const
const systems = ['affine', 'projective'] as const
const schemes = ['ecdh', 'sidh'] as const
const nouns = { double: 'doubling', add: 'addition' }
const curves = schemes.flatMap((scheme) => levels.map((level): PrintedCurve => level[scheme]))

type Operation = (typeof operations)[number]

const singles = curves.flatMap((curve) => operations.map((operation) => ({ curve, operation })))

type Single = (typeof singles)[number]

const inSystem = (system: (typeof systems)[number], operation: Operation) =>
  system === 'affine'
    ? (`affine/${operation}/fermat` as const)
    : (`projective/${operation}` as const)
const pairOf = ({ curve, operation }: Single) =>
  systems.map((system) => `${curve.name}/${inSystem(system, operation)}`) as [string, string]
const withSafegcd = ({ curve, operation }: Single) => `${curve.name}/affine/${operation}/safegcd`
const quotient = ([top, bottom]: readonly [number, number]) => top / bottom
const printedRatio = ({ curve, operation }: Single) => quotient(curve[operation].millijoules)

const doubleAndAdd = ({ ecdh }: Level, step: SidhStep) =>
  `${ecdh.name}/projective/binary/fermat${step === 'derive' ? '/peer' : ''}`

/** The workloads of an exchange's four steps. In ECDH, Alice and Bob run the same two. */
const exchanges = {
  'double-and-add': (level: Level) => steps.map(({ step }) => doubleAndAdd(level, step)),
  'fast-path': ({ ecdh }: Level) => steps.map(({ step }) => `${ecdh.name}/${step}`),
  sidh: ({ sidh }: Level) => steps.map(({ role, step }) => `${sidh.name}/${role}/${step}`),
}
const ecdhCodes = ['double-and-add', 'fast-path'] as const
const codeNames = { 'double-and-add': 'their double-and-add', 'fast-path': 'our fast path' }

function workloads(): WorkloadEntry[] {
  const againstPeer = (level: Level) =>
    multiplication({
      id: doubleAndAdd(level, 'derive'),
      variant: doubleAndAdd(level, 'keygen'),
      description: "Double-and-add on a peer's public key",
      inputs({ sampleScalars, getVariant }) {
        const [peer = 1n, ...scalars] = sampleScalars(level.ecdh.name)
        return {
          scalars,
          point: getVariant(doubleAndAdd(level, 'keygen')).multiply(peer) ?? undefined,
        }
      },
    })
  return [
    ...registered(singles.flatMap((single) => [...pairOf(single), withSafegcd(single)])),
    ...levels.flatMap((level) => [
      ...registered([doubleAndAdd(level, 'keygen')]),
      againstPeer(level),
      ...registered([...exchanges['fast-path'](level), ...exchanges.sidh(level)]),
    ]),
    ...registered(workloadsSince),
  ]
}

/** The bits of a real exchange's secret key, public key and shared secret, on each curve. */
async function keyBits(): Promise<Record<string, number[]>> {
  const [{ p503 }, { p751 }] = [await import('../sidh/p503.js'), await import('../sidh/p751.js')]
  const ecdh = [
    (await import('../../generated/curves/p256.js')).p256,
    (await import('../../generated/curves/p384.js')).p384,
  ]
  const bytes = [
    ...ecdh.map(({ name, keygen, convertPublicKey, deriveSecret }) => {
      const { secretKey, publicKey } = keygen()
      const withoutPrefix = convertPublicKey(publicKey, 'uncompressed').subarray(1)
      const keys = [secretKey, withoutPrefix, deriveSecret(secretKey, publicKey)]
      return { name, lengths: keys.map(({ length }) => length) }
    }),
    // Of the two parties, Bob has the longer secret key.
    ...[p503, p751].map(({ name, bob: { lengths } }) => ({
      name,
      lengths: [lengths.secretKey, lengths.publicKey, lengths.sharedSecret],
    })),
  ]
  return Object.fromEntries(bytes.map(({ name, lengths }) => [name, lengths.map((n) => 8 * n)]))
}

async function sizeClaims(): Promise<Claim[]> {
  const bits = await keyBits()
  const longer = (id: string, what: string, place: number, printed: number) =>
    figuresClaim('count', {
      id: `sizes/${id}`,
      claim: `SIDH's ${what} are about ${printed} times as long as ECDH's, at both levels`,
      paper: `about ${printed}×`,
      figures: levels.map(({ ecdh, sidh }) =>
        exact(Number(bits[sidh.name]?.[place]) / Number(bits[ecdh.name]?.[place])),
      ),
      rule: about(printed),
    })
  return [
    ...curves.map(({ name, bits: printed }) =>
      sameClaim('count', {
        id: `sizes/${name}`,
        claim: `Bits of the secret key, public key and shared secret on ${name}`,
        paper: printed.join(', '),
        here: String(bits[name]?.join(', ')),
      }),
    ),
    longer('public-keys', 'public keys', 1, 6),
    longer('secrets', 'shared secrets', 2, 4),
  ]
}

/** At the paper's rates: in Fp2 a product is 3M, a square 2M and an inverse 2M + 2S + 1I. */
const inPrimeField = ({ mul, sqr, inv }: FieldCounts) => ({
  mul: 3 * mul + 2 * sqr + 2 * inv,
  sqr: 2 * inv,
  inv,
})

const countNotes: Readonly<Record<string, string>> = {
  'sidh/affine/double':
    "The paper's count has a longer formula for y here than in its addition. Ours has the short one in both.",
  'sidh/projective/double':
    'Neither count has the two products by constants of the curve, which add 6M.',
}

async function countClaims(): Promise<Claim[]> {
  const [lab, { p503Lab }] = [await loadLab(), await import('../sidh/p503-lab.js')]
  type Id = ReturnType<typeof inSystem>
  const counted = {
    ecdh: (id: Id) => {
      const { mul, sqr, inv } = lab.getOperation(`P-256/${id}`).count()
      return { mul, sqr, inv }
    },
    sidh: (id: Id) => inPrimeField(p503Lab.operation(id).count()),
  }
  return schemes.flatMap((scheme) =>
    systems.flatMap((system) =>
      operations.map((operation) =>
        sameClaim('count', {
          id: `counts/${scheme}/${system}/${operation}`,
          claim: `Prime-field operations in ${scheme.toUpperCase()}'s ${system} ${nouns[operation]}`,
          paper: showCost(printedCounts[scheme][system][operation]),
          here: showCost(counted[scheme](inSystem(system, operation))),
          note: countNotes[`${scheme}/${system}/${operation}`],
        }),
      ),
    ),
  )
}

function coordinateClaims(readings: Readings): Claim[] {
  const ratios = (chosen: readonly Single[]) =>
    chosen.map((single) => readings.ratio(...pairOf(single), 'grossJoules'))
  const printedRanges = { ecdh: [60, 65], sidh: [45, 50] } as const
  return [
    figuresClaim(readings.energyEvidence, {
      id: 'affine-dearer',
      claim:
        'An affine doubling or addition takes more energy than a projective one, on all four curves',
      paper: showRange(singles.map(printedRatio)),
      figures: ratios(singles),
      rule: above(1),
    }),
    ...schemes.flatMap((scheme) =>
      levels.map((level) => {
        const [least, most] = printedRanges[scheme]
        const chosen = singles.filter(({ curve }) => curve === level[scheme])
        return figuresClaim(readings.energyEvidence, {
          id: `affine-ratio/${level[scheme].name}`,
          claim: `Affine takes ${least} to ${most} times the energy of projective on ${level[scheme].name}: doubling, addition`,
          paper: chosen.map(printedRatio).map(times).join(', '),
          figures: ratios(chosen),
          rule: about(least, most),
        })
      }),
    ),
  ]
}

function exchangeClaims(readings: Readings): Claim[] {
  const [lower, higher] = levels
  const energyRatio = (top: string[], bottom: string[]) => [
    readings.ratio(top, bottom, 'grossJoules'),
  ]
  function growth(scheme: (typeof schemes)[number], code: keyof typeof exchanges) {
    // "Three" is the text's round figure. The rule takes that of Table VI.
    const printed = sum(higher[scheme].stepJoules) / sum(lower[scheme].stepJoules)
    return figuresClaim(readings.energyEvidence, {
      id: `growth/${scheme}`,
      claim: `An exchange on ${higher[scheme].name} takes about three times the energy of one on ${lower[scheme].name}`,
      paper: times(printed),
      figures: energyRatio(exchanges[code](higher), exchanges[code](lower)),
      rule: about(printed),
    })
  }
  return [
    ...levels.flatMap((level) =>
      ecdhCodes.map((code) =>
        figuresClaim(readings.energyEvidence, {
          id: `sidh-ratio/${level.security}/${code}`,
          claim: `SIDH on ${level.sidh.name} takes ${Math.round(level.energyRatio)} times the energy of ECDH on ${level.ecdh.name}: by ${codeNames[code]}`,
          paper: `${level.energyRatio.toFixed(2)}×`,
          figures: energyRatio(exchanges.sidh(level), exchanges[code](level)),
          rule: about(level.energyRatio),
        }),
      ),
    ),
    growth('ecdh', 'double-and-add'),
    growth('sidh', 'sidh'),
    figuresClaim(readings.energyEvidence, {
      id: 'battery',
      claim: `A battery lasts for about 40 times more operations of ECDH than of SIDH: at ${lower.security} bits, by their double-and-add`,
      paper: 'about 40×',
      figures: energyRatio(exchanges.sidh(lower), exchanges['double-and-add'](lower)),
      rule: about(40),
    }),
  ]
}

function powerClaims(readings: Readings): Claim[] {
  const printedPowerRatios = levels.map(({ powerRatio }) => powerRatio)
  const allSteps = levels.flatMap((level) => [
    ...exchanges['double-and-add'](level),
    ...exchanges.sidh(level),
  ])
  return [
    powerClaim(readings, {
      id: 'power/coordinates',
      claim: 'Affine and projective operations draw about the same power',
      paper: showRange(singles.map(({ curve, operation }) => quotient(curve[operation].watts))),
      figures: singles.map((single) => readings.ratio(...pairOf(single), 'watts')),
      rule: about(1),
    }),
    powerClaim(readings, {
      id: 'power/schemes',
      claim: 'SIDH draws about the same power as ECDH, at both levels',
      paper: printedPowerRatios.map(times).join(', '),
      figures: levels.map((level) =>
        readings.ratio(exchanges.sidh(level), exchanges['double-and-add'](level), 'watts'),
      ),
      rule: about(Math.min(...printedPowerRatios), Math.max(...printedPowerRatios)),
    }),
    processorPowerClaim(readings, {
      id: 'power/watts',
      claim: 'The processor draws 25 to 27 W in every step of an exchange',
      paper: '25 W to 27 W',
      figures: [...new Set(allSteps)].map((workload) => readings.total(workload, 'watts')),
      rule: about(25, 27),
      show: watts,
    }),
  ]
}

function tables(readings: Readings): FindingsTable[] {
  const time = (workload: string) => showMean(readings.total(workload), seconds)
  const energy = (terms: string | string[]) => readings.total(terms, 'grossJoules')
  const wattHours = readings.report?.settings.batteryWattHours ?? PRINTED_WATT_HOURS
  const perCharge = (capacity: number, exchangeJoules: number) =>
    formatCount((steps.length * capacity * joulesPerWattHour) / exchangeJoules)
  const runs = levels.flatMap((level) => [
    ...ecdhCodes.map((code) => ({
      name: `${level.ecdh.name}, ${codeNames[code]}`,
      terms: exchanges[code](level),
      printed: level.ecdh.stepJoules,
    })),
    { name: level.sidh.name, terms: exchanges.sidh(level), printed: level.sidh.stepJoules },
  ])
  return [
    {
      title: `One operation, affine against projective. The ratios are of energy. ${ratiosAreMeans}`,
      columns: ['Operation', 'Affine', 'Projective', 'Ratio', 'Paper', 'Ratio with safegcd'],
      rows: singles.map((single) => [
        `${single.curve.name} ${nouns[single.operation]}`,
        ...pairOf(single).map(time),
        showMean(readings.ratio(...pairOf(single), 'grossJoules'), times),
        times(printedRatio(single)),
        showMean(readings.ratio(withSafegcd(single), pairOf(single)[1], 'grossJoules'), times),
      ]),
    },
    {
      title: 'The four steps. In ECDH, Alice and Bob run the same code, which is timed once',
      columns: ['Exchange', ...steps.map(({ name }) => name)],
      rows: runs.map(({ name, terms }) => [name, ...terms.map(time)]),
    },
    {
      title: `The ${readings.modelled ? 'modelled ' : ''}energy to compute all four steps, and the operations per battery, each being one step`,
      columns: [
        'Exchange',
        'Energy',
        'Paper',
        `Operations in ${Number(wattHours.toPrecision(3))} Wh`,
        `Paper, in ${PRINTED_WATT_HOURS} Wh`,
      ],
      rows: runs.map(({ name, terms, printed }) => {
        const ours = energy(terms)
        const bound = readings.report?.basis === 'battery' ? '' : '≤ '
        return [
          name,
          showEnergy(ours, readings.modelled),
          joules(sum(printed)),
          ours ? bound + perCharge(wattHours, ours.mean) : noFigure,
          perCharge(PRINTED_WATT_HOURS, sum(printed)),
        ]
      }),
    },
  ]
}

export const banerjee: Paper = {
  id: 'banerjee',
  authors: ['Tanushree Banerjee', 'M. Anwar Hasan'],
  title: 'Energy Efficiency Analysis of Elliptic Curve based Cryptosystems',
  platform: 'C on an Intel i7-6700, read by Intel Power Gadget',
  experiment: `One doubling and one addition, affine against projective, on four curves; and the four steps of ECDH against those of SIDH at two levels. ${sidhWarning} A last table, which is ours, adds ML-KEM and its hybrids.`,
  workloads,
  async judge(report) {
    const readings = new Readings(report)
    const measured = [coordinateClaims, exchangeClaims, powerClaims].flatMap((of) => of(readings))
    return {
      claims: [...(await sizeClaims()), ...(await countClaims()), ...measured],
      tables: [...tables(readings), thenAndNow(readings)],
    }
  },
}
