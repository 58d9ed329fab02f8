/** Every measured claim, judged on made-up reports whose right verdicts are known. */
import { describe, expect, test } from 'vitest'
import { withAssumptions } from '../../src/entries/measure.js'
import { getPaper, papers } from '../../src/entries/papers.js'
import { figuresClaim } from '../../src/study/papers/claims.js'
import { above } from '../../src/study/papers/rules.js'
import { showMean, times } from '../../src/study/papers/wording.js'
import { reportOf, withCode } from '../measure/support.js'

/** The value of the first pattern that matches the workload. */
const lookUp = (table) => (id) => table.find(([pattern]) => pattern.test(id))[1]

/**
 * For each paper, times under which all its measured claims are true, and under which all are
 * false.
 */
const worlds = {
  banerjee: {
    true: [
      [/^P-.*\/affine/, 62],
      [/^p.*\/affine/, 48],
      [/projective\/(double|add)$/, 1],
      [/^P-256/, 1],
      [/^P-384/, 2.72],
      [/^p503/, 38],
      [/^p751/, 122],
      [/^ML-KEM/, 0.25],
      [/exchange$/, 0.75],
    ],
    false: [
      [/affine/, 0.5],
      [/./, 1],
    ],
  },
  polyakova: {
    true: [
      [/affine.*1$/, 2.3 * 3],
      [/affine.*2$/, 1.9 * 2],
      [/affine.*3$/, 1.5],
      [/1$/, 3],
      [/2$/, 2],
      [/3$/, 1],
    ],
    false: [
      [/affine.*d1$/, 3],
      [/affine.*d2$/, 5],
      [/affine.*d3$/, 9],
      [/affine/, 0.5],
      [/./, 1],
    ],
  },
  baldwin: {
    // With the conversions left in, Edwards would be only 1.3 times as fast.
    true: [
      [/convert.*2-lanes/, 1.5],
      [/convert/, 1],
      [/always.*2-lanes/, 1.5 + 2.4 / 1.9],
      [/projective.*2-lanes/, 1.5 + 1 / 1.75],
      [/unified.*2-lanes/, 1.5 + 1.6 / 1.55],
      [/2-lanes/, 1.5 + 1.6 / 1.9],
      [/always/, 3.4],
      [/projective/, 2],
      [/./, 2.6],
    ],
    false: [
      [/convert/, 1],
      [/unified/, 4],
      [/./, 3],
    ],
  },
  keller: {
    true: [
      [/lopez-dahab-x.*itoh/, 1],
      [/./, 2],
    ],
    false: [
      [/lopez-dahab-x.*itoh/, 2],
      [/./, 1],
    ],
  },
  antao: {
    true: [[/./, 1]],
    false: [
      [/collapsed/, 1.05],
      [/./, 1],
    ],
  },
}

const evenPower = () => 26
const unevenPower = (id) => (/affine|^p/.test(id) ? 40 : 26)

/**
 * Each workload's time and power swing from round to round by a factor of its own, which is at
 * most e^noise. `watts` makes the report a measured one.
 */
function reportFor(paper, times, { watts = undefined, noise = 1e-5, rounds = 2 } = {}) {
  const ids = paper.workloads().map(({ id }) => id)
  const slots = (round) =>
    ids.map((id, place) => {
      const swing = Math.exp((-1) ** round * noise * Math.sin(1 + place * place))
      const operations = 1e3 / (lookUp(times)(id) * swing)
      return [id, { operations, ...(watts && { watts: watts(id) * swing }) }]
    })
  const windows = Array.from({ length: rounds }, (_, round) => Object.fromEntries(slots(round)))
  return reportOf(windows, watts && { basis: 'measured', scope: 'package' })
}

const isMeasured = ({ evidence }) => ['time', 'energy', 'power'].includes(evidence)

/** Expects a verdict, or one by claim, of every measured claim. */
async function expectVerdicts(paper, report, wanted) {
  const claims = (await paper.judge(report)).claims.filter(isMeasured)
  const verdictOf = typeof wanted === 'function' ? wanted : () => wanted
  expect(claims.length).toBeGreaterThan(0)
  expect(claims.map(({ id, verdict }) => `${id} ${verdict}`)).toEqual(
    claims.map((claim) => `${claim.id} ${verdictOf(claim)}`),
  )
}

describe.each(papers)('$id', (paper) => {
  const world = worlds[paper.id]

  test('holds where its claims are true', () =>
    expectVerdicts(paper, reportFor(paper, world.true, { watts: evenPower }), 'holds'))

  test('differs where they are false', () =>
    expectVerdicts(paper, reportFor(paper, world.false, { watts: unevenPower }), 'differs'))

  test('is unresolved where the same means are noisy', () =>
    expectVerdicts(
      paper,
      reportFor(paper, world.true, { watts: evenPower, noise: 0.9 }),
      'unresolved',
    ))

  test('is unresolved after one round', () =>
    expectVerdicts(
      paper,
      reportFor(paper, world.true, { watts: evenPower, rounds: 1 }),
      'unresolved',
    ))

  test('needs a meter for power alone, and judges modelled energy by time', async () => {
    const report = reportFor(paper, world.true)
    await expectVerdicts(paper, report, ({ evidence }) =>
      evidence === 'power' ? 'needs-meter' : 'holds',
    )
    expect((await paper.judge(report)).claims.map(({ evidence }) => evidence)).not.toContain(
      'energy',
    )
  })

  test('is unresolved without a report, or with one of other workloads', async () => {
    await expectVerdicts(paper, undefined, 'unresolved')
    const other = reportOf([{ sort: { operations: 5, watts: 9 } }], {
      basis: 'measured',
      scope: 'package',
    })
    await expectVerdicts(paper, other, 'unresolved')
  })

  test('gives plain data, with unique ids and full tables', async () => {
    for (const report of [undefined, reportFor(paper, world.true)]) {
      const findings = await paper.judge(report)
      const text = JSON.stringify(findings)
      expect(JSON.parse(text)).toStrictEqual(findings)
      expect(text).not.toMatch(/NaN|undefined|Infinity|∞/)
      expect(new Set(findings.claims.map(({ id }) => id)).size).toBe(findings.claims.length)
      for (const { columns, rows } of findings.tables) {
        expect(new Set(rows.map(({ length }) => length))).toEqual(new Set([columns.length]))
      }
    }
  })
})

const banerjee = getPaper('banerjee')
const claimIn = async (paper, report, id) =>
  (await paper.judge(report)).claims.find((claim) => claim.id === id)

test('with a meter, a claim about energy is judged by joules and not by time', async () => {
  const report = reportFor(banerjee, worlds.banerjee.true, {
    watts: (id) => (/^p/.test(id) ? 52 : 26),
  })
  expect(await claimIn(banerjee, report, 'sidh-ratio/128/double-and-add')).toMatchObject({
    paper: '37.67×',
    here: '76.0× (76.0× to 76.0×)',
    rule: '33.9× to 41.4×, by energy',
    verdict: 'differs',
  })
})

test.each([
  [{ scope: 'psys' }, 'needs-meter'],
  [{ scope: 'psys, or package + dram' }, 'needs-meter'],
  [{ basis: 'battery', scope: 'whole device' }, 'needs-meter'],
  [{ scope: 'package (Package Power)' }, 'holds'],
])("the processor's watts, metered as %j: %s", async (source, verdict) => {
  const report = { ...reportFor(banerjee, worlds.banerjee.true, { watts: evenPower }), ...source }
  expect((await claimIn(banerjee, report, 'power/watts')).verdict).toBe(verdict)
})

test('the fast path and double-and-add are judged apart, over all four steps', async () => {
  const times = [[/^P-256\/keygen/, 0.1], [/^P-256\/derive/, 0.4], ...worlds.banerjee.true]
  const report = reportFor(banerjee, times)
  const [theirs, ours] = await Promise.all(
    ['double-and-add', 'fast-path'].map((code) =>
      claimIn(banerjee, report, `sidh-ratio/128/${code}`),
    ),
  )
  expect([theirs.verdict, ours.verdict]).toEqual(['holds', 'differs'])
  expect(ours.figures[0].mean).toBeCloseTo((4 * 38) / (2 * 0.1 + 2 * 0.4))
})

test('operations per battery are its joules over the mean of the four steps', async () => {
  const { tables } = await banerjee.judge(reportFor(banerjee, worlds.banerjee.true))
  // A step takes 2 ms at 25 W, and 60 Wh is 216,000 J.
  expect(tables.at(-2).rows[0].slice(1)).toEqual(['200 mJ', '1.16 J', '≤ 4.32 million', '744,000'])
})

test('a margin that says nothing gives way to a range, or to the word unresolved', () => {
  expect(showMean({ mean: 44.5, low: 40, high: 49 }, times)).toBe('44.5× ±10%')
  expect(showMean({ mean: 44.5, low: 20, high: 99 }, times)).toBe('44.5× (20.0× to 99.0×)')
  expect(showMean({ mean: 44.5, low: 0.001, high: 2e6 }, times)).toBe('44.5× (unresolved)')
  expect(showMean({ mean: 2, low: -3, high: 7 }, times)).toBe('2.00× (unresolved)')
})

test("Keller's table names one fastest method only where the intervals do", async () => {
  const keller = getPaper('keller')
  const fastest = async (times) =>
    (await keller.judge(reportFor(keller, times))).tables.at(-1).rows.at(-1).at(-1)
  expect(await fastest(worlds.keller.true)).not.toContain(' or ')
  expect(await fastest([[/./, 1]])).toContain(' or ')
})

test('the last table is ours, and sets whole exchanges side by side', async () => {
  const report = reportFor(banerjee, worlds.banerjee.true)
  const kem = report.results.find(({ workload }) => workload === 'ML-KEM-768/exchange')
  kem.bytesSent = 2272
  const lastTable = async (given) => (await banerjee.judge(given)).tables.at(-1)
  const { title, rows } = await lastTable(report)
  const rowOf = (table, name) => table.find(([first]) => first.startsWith(name)).slice(1)
  expect(title).toMatch(/ours, not the paper's.*modelled/)
  expect(rows.map(([name]) => /\((\w+)/.exec(name)[1]).join()).toMatch(/ECDH.*SIDH.*post.*hybrid/)
  // Half a millisecond at 25 W, against two.
  expect(rowOf(rows, 'ML-KEM-768').map((cell) => cell.split(' ±')[0])).toEqual([
    '500 µs',
    '12.5 mJ',
    '0.250×',
    '2,272',
  ])

  // 2,272 bytes at 0.1 mJ add 227 mJ, and P-256's 66 add 6.6 mJ to its 50.
  report.results.find(({ workload }) => workload === 'P-256/exchange').bytesSent = 66
  const sent = await lastTable(withAssumptions(report, { radioJoulesPerByte: 1e-4 }))
  expect(sent.title).toMatch(/plus sending at 100 µJ a byte.*geometric/)
  expect(rowOf(sent.rows, 'ML-KEM-768').map((cell) => cell.split(' ±')[0])).toEqual([
    ...['500 µs', '240 mJ', expect.stringMatching(/^4\.2\d×$/)],
    ...['2,272', '12.5 mJ', '227 mJ'],
  ])
  expect(rowOf((await lastTable()).rows, 'p503')).toEqual(Array(4).fill('no figure'))
})

test('of many figures, the one that decides a verdict is shown', () => {
  const figure = (mean, margin) => ({ mean, low: mean - margin, high: mean + margin })
  const claimOf = (margin) =>
    figuresClaim('time', {
      rule: above(1),
      figures: [figure(2, 0.1), figure(3, 0.1), figure(4, margin), figure(5, 0.1), figure(6, 0.1)],
    })
  const ends = 'least 2.00× (1.90× to 2.10×), most 6.00× (5.90× to 6.10×)'
  expect(claimOf(0.1)).toMatchObject({ verdict: 'holds', here: ends })
  const here = `${ends}, decided by 4.00× (0.500× to 7.50×)`
  expect(claimOf(3.5)).toMatchObject({ verdict: 'unresolved', here })
})

test('wrong arguments are named', async () => {
  expect(getPaper('Antão').id).toBe('antao')
  expect(() => getPaper('knuth')).toThrow(withCode('unknown-paper', /"knuth".*banerjee/))
  for (const notReport of [null, {}, '{}']) {
    await expect(banerjee.judge(notReport)).rejects.toEqual(withCode('wrong-type', /report/))
  }
})
