/** The papers' figures, inputs and exact claims, against the papers' own tables. */
import { describe, expect, test } from 'vitest'
import { getPaper } from '../../src/entries/papers.js'
import { loadWorkloads } from '../../src/entries/workloads.js'
import { printed as antao } from '../../src/study/papers/antao.js'
import { printedMilliseconds } from '../../src/study/papers/baldwin.js'
import { levels, printedCounts } from '../../src/study/papers/banerjee-figures.js'
import { printedWinners } from '../../src/study/papers/keller.js'
import { printed as polyakova } from '../../src/study/papers/polyakova.js'
import { referenceJson } from '../support/optional.js'

const reference = referenceJson('spec/papers.json')
const rowsOf = (paper, table) => reference.papers[paper].tables[table].rows

describe.skipIf(!reference)('the figures are those printed by', () => {
  test('all five', () => {
    for (const [id, { authors, title }] of Object.entries(reference.papers)) {
      expect(getPaper(id)).toMatchObject({ authors, title })
    }
  })

  test('Banerjee and Hasan', () => {
    const rows = (table) => rowsOf('banerjee', table)
    const curves = levels.flatMap(({ ecdh, sidh }) => [ecdh, sidh])
    expect(curves.map(({ bits }) => bits)).toEqual(rows('keySizes').map((row) => row.slice(3)))
    expect(curves.flatMap(({ stepJoules }) => stepJoules)).toEqual(
      rows('keyExchange').map((row) => row[5]),
    )
    expect(levels.map((level) => [level.security, level.powerRatio, level.energyRatio])).toEqual(
      rows('ratios'),
    )
    for (const scheme of ['ecdh', 'sidh']) {
      for (const [name, operation, ...figures] of rows(`${scheme}PointEnergy`)) {
        const { watts, millijoules } = curves.find((curve) => curve.name === name)[operation]
        expect([...watts, ...millijoules]).toEqual(figures)
      }
      for (const [system, operation, mul, sqr, inv] of rows(`${scheme}OpCounts`)) {
        expect(printedCounts[scheme][system][operation]).toEqual({ mul, sqr, inv })
      }
    }
  })

  test('Polyakova', () => {
    const ours = Object.entries(polyakova).map(([name, { k, affine, jacobian }]) => [
      name,
      `${k}`,
      affine,
      jacobian,
    ])
    expect(ours).toEqual(rowsOf('polyakova', 'timings').map((row) => row.toSpliced(2, 1)))
  })

  test('Baldwin and others', () => {
    for (const [design, multipliers, , , milliseconds] of rowsOf('baldwin', 'fpga')) {
      expect(printedMilliseconds[design][multipliers - 1]).toBe(milliseconds)
    }
  })

  test('Keller and Marnane', () => {
    for (const [digitSize, , coordinates, divider, millijoules] of rowsOf(
      'keller',
      'minimumEnergy',
    )) {
      const { design, joules } = printedWinners[digitSize]
      expect(design).toBe(`${coordinates}-x/ladder/${divider ? 'divider' : 'itoh-tsujii'}`)
      expect(1000 * joules).toBeCloseTo(millijoules, 9)
    }
  })

  test('Antão, Chaves and Sousa', () => {
    const form = (collapsed) => (collapsed ? 'collapsed' : 'lopez-dahab-x')
    for (const [collapsed, mul, sqr, add, inv] of rowsOf('antao', 'finalStep')) {
      expect(antao.finalStep[form(collapsed)]).toEqual({ mul, sqr, add, inv })
    }
    for (const [design, collapsed, , , cycles] of rowsOf('antao', 'fpga')) {
      expect(antao.cycles[design][form(collapsed)]).toBe(cycles)
    }
  })
})

describe('the workloads', () => {
  const countsOf = async (id) => {
    const loaded = await loadWorkloads(getPaper(id).workloads())
    return (workload) => loaded[workload].counts
  }

  test("do not reduce Polyakova's scalars", async () => {
    const counts = await countsOf('polyakova')
    // d1 = 2^192 - 1 takes 192 doublings and one addition; reduced, it would have 95 bits.
    expect(counts('P-192/affine/naf/fermat/d1').inv).toBe(192 + 1)
    expect(counts('P-192/affine/naf/fermat/b1').inv).toBe(192 + 39)
    // Her formulas: 3M + 6S, 12M + 4S, and 3M + 1S to convert.
    expect(counts('P-192/jacobian-full-general/naf/fermat/d1')).toMatchObject({
      mul: 192 * 3 + 12 + 3,
      sqr: 192 * 6 + 4 + 1,
    })
  })

  test("give each of Baldwin's designs 192 bits of weight 96", async () => {
    const counts = await countsOf('baldwin')
    const squares = (variant) => counts(`${variant}/fermat/weight-96`).sqr
    expect(squares('P-192/jacobian-full-general/binary')).toBe(191 * 6 + 95 * 4 + 1)
    expect(squares('P-192/jacobian-full-general/always')).toBe(191 * (6 + 4) + 1)
    expect(squares('edwards192/projective/binary')).toBe(191 * 4 + 95)
    expect(squares('edwards192/unified/binary')).toBe(191 + 95)
  })
})

describe('what needs no measurement', () => {
  async function exactClaims(id) {
    const { claims } = await getPaper(id).judge()
    const exact = claims.filter(({ evidence }) => ['count', 'hardware-model'].includes(evidence))
    const differing = exact.filter(({ verdict }) => verdict !== 'holds')
    return {
      here: Object.fromEntries(exact.map(({ id, here }) => [id, here])),
      differing: differing.map(({ id, verdict }) => `${id} ${verdict}`),
    }
  }

  test("Banerjee and Hasan's sizes and counts hold, but for one formula", async () => {
    expect(await exactClaims('banerjee')).toMatchObject({
      here: { 'sizes/public-keys': '5.91×, 5.88×', 'counts/sidh/affine/double': '12M + 2S + 1I' },
      differing: ['counts/sidh/affine/double differs'],
    })
  })

  test("Polyakova's scalars have other lengths than she gives", async () => {
    const { tables } = await getPaper('polyakova').judge()
    expect(tables[0].rows.map((row) => row.slice(0, 3).join(' '))).toEqual([
      ...['d1 192 2', 'b1 193 40', 'd2 144 2'],
      ...['b2 145 34', 'd3 99 2', 'b3 100 37'],
    ])
  })

  test("Baldwin's comparisons hold as printed, and not once corrected", async () => {
    expect(await exactClaims('baldwin')).toMatchObject({
      here: {
        'edwards-60-percent/corrected': '1.29×, 1.20×, 1.28×, 1.19×',
        'unified-beats-always/corrected': '1.20×, 0.975×, 0.873×, 0.907×',
      },
      differing: ['edwards-60-percent', 'unified-keeps-up', 'unified-beats-always'].map(
        (id) => `${id}/corrected differs`,
      ),
    })
  })

  test("Keller's winner changes at digit size 2, and is fastest with a divider", async () => {
    expect(await exactClaims('keller')).toMatchObject({
      here: { crossover: '2', 'no-divider/modelled': 'lopez-dahab-x/ladder/divider' },
      differing: ['no-divider/modelled differs'],
    })
  })

  test("Antão's points are half the length of uncompressed ones alone", async () => {
    expect(await exactClaims('antao')).toMatchObject({
      here: { 'half-the-bytes/compressed': '0.955×, 0.968×, 0.973×' },
      differing: ['half-the-bytes/compressed differs'],
    })
  })
})
