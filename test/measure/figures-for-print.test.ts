import { buildSync } from 'esbuild'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import {
  barPanel,
  chartToSvg,
  linePanel,
  reportChart,
  reportToLatex,
  reportToSvg,
  withAssumptions,
} from '../../src/entries/measure.js'
import { getPaper, paperChart, papers } from '../../src/entries/papers.js'
import { summarize } from '../../src/measure/report/summary.js'
import { firstFew } from '../support/sweeps.js'
import { expectWithin, reportOf, withCode } from './support.js'

const measured = { basis: 'measured', scope: 'package', meter: 'turbostat' }

/** At 10 W, 20 mJ and 64 bytes against 10 mJ and 2,064 bytes: equal at 5 µJ a byte. */
function exchanges({ head = measured, noise = 0.01, radio = undefined } = {}) {
  const rounds = [1 - noise, 1, 1 + noise].map((factor) => ({
    small: { operations: 1000 / factor, watts: 10 },
    quick: { operations: 2000 / (2 - factor), watts: 10 },
  }))
  const report = summarize(reportOf(rounds, head), [
    { workload: 'small', bytesSent: 64 },
    { workload: 'quick', bytesSent: 2064 },
  ])
  return withAssumptions(report, { radioJoulesPerByte: radio })
}

const numbers = (svg, pattern) => [...svg.matchAll(pattern)].map((found) => Number(found[1]))
const wordsOf = (svg) => [...svg.matchAll(/>([^<]*)<\/text>/g)].map(([, text]) => text).join(' ')
const panelOf = (report, wanted) => reportChart(report).panels.find(({ name }) => name === wanted)
const plainBars = (means) =>
  barPanel({
    name: 'bars',
    title: 'Bars',
    unit: 's',
    bars: means.map((mean) => ({ label: 'a', value: { mean, low: null, high: null } })),
  })

describe('a chart', () => {
  test.each(['3.5in', '88.9mm', '8.89cm', '252pt', '336px'])('fits %s in 7 pt or more', (width) => {
    const svg = reportToSvg(exchanges({ radio: 1e-5 }), { width })
    expect(svg).toMatch(/^<svg [^>]*width="3\.5in" height="[\d.]+in" viewBox="0 0 252 \d+"/)
    expect(Math.min(...numbers(svg, /font-size="([\d.]+)"/g))).toBe(7.5)
  })

  test('stacks sending on computing, to scale', () => {
    const svg = reportToSvg(exchanges({ radio: 1e-5 }), { width: '3.5in', panels: ['energy'] })
    // 20 + 0.64 mJ and 10 + 20.64 mJ, on an axis of 40 mJ that is 246 points long.
    expect(numbers(svg, /<rect y="[\d.]+" width="([\d.]+)"/g)).toEqual([123, 61.5])
    const stripeEnds = numbers(svg, /x2="([\d.]+)"[^>]*dasharray/g)
    expect(stripeEnds.slice(0, 2)).toEqual([126.94, 188.44])
    // Student's t for three rounds is 4.303, so the half-widths are 2.48% of 20 and of 10 mJ.
    expect(numbers(svg, /<path d="M([\d.]+)/g)).toEqual([123.88, 186.91])
    expect(wordsOf(svg)).toMatch(/20\.6 mJ.*30\.6 mJ.*Computing Sending.*measured \(package\)/)
  })

  test('leaves out modelled energy only where it repeats the time', () => {
    const modelled = exchanges({ head: {} })
    const drawsEnergy = (reports, options = {}) => /Energy per/.test(reportToSvg(reports, options))
    const beside = (watts) => [
      { name: 'a', report: modelled },
      { name: 'b', report: withAssumptions(modelled, { watts }) },
    ]
    expect([modelled, beside(25)].map((reports) => drawsEnergy(reports))).toEqual([false, false])
    for (const reports of [exchanges(), exchanges({ head: {}, radio: 1e-6 }), beside(3)]) {
      expect(drawsEnergy(reports)).toBe(true)
    }
    expect(drawsEnergy(modelled, { panels: ['time', 'energy'] })).toBe(true)
  })

  test('marks the crossover on both lines, and says when it is not resolved', () => {
    const { marks, lines } = panelOf(exchanges(), 'radio')
    const label = 'Above 5.00 µJ a byte, small costs less than quick'
    expect(marks).toEqual([{ x: expect.closeTo(5e-6, 12), y: expect.closeTo(0.02032, 9), label }])
    for (const [x, y] of lines[1].points) expect(y).toBeCloseTo(0.01 + 2064 * x, 9)
    expect(lines[0].dash).not.toEqual(lines[1].dash)
    expect(panelOf(exchanges({ noise: 0.4 }), 'radio').marks[0].label).toContain('not resolved')
  })

  test('of many exchanges keeps those that can win, and marks where the cheapest changes', () => {
    // The last two are the pair of the other tests. The ten before them compute for 25 mJ or more.
    const names = [...'abcdefghij', 'small', 'quick']
    const operations = (i) => [1000, 2000][i - 10] ?? 800 - 20 * i
    const round = names.map((name, i) => [name, { operations: operations(i), watts: 10 }])
    const bytesOf = (i) => [64, 2064][i - 10] ?? 1000 - 50 * i
    const subjects = names.map((workload, i) => ({ workload, bytesSent: bytesOf(i) }))
    const report = summarize(reportOf([Object.fromEntries(round)], measured), subjects)
    const { title, marks } = panelOf(report, 'radio')
    expect(title).toContain('8 of 12 exchanges')
    expect(marks.map(({ x }) => x)).toEqual([expect.closeTo(5e-6, 12)])
  })

  test.each([1e-30, 1e30])('draws a radio of %d J a byte', (radio) => {
    expect(reportToSvg(exchanges({ radio }))).not.toMatch(/NaN|Infinity/)
  })

  test('keeps a row for a run with no joules, and the warnings of all runs', () => {
    const unmetered = reportOf([{ small: { operations: 1000, unmetered: 'a gap' } }], measured)
    const runs = [
      { name: 'noisy', report: exchanges({ noise: 0.4, radio: 1e-6 }) },
      { name: 'gap', report: unmetered },
      { name: 'model', report: exchanges({ head: {} }) },
    ]
    const words = wordsOf(reportToSvg(runs, { panels: ['energy'] }))
    expect(words).toMatch(/small, gap no joules.*model 50\.0 mJ, no radio/)
    expect(words).toMatch(/The bases differ.*noisy: Too noisy to use/)
    expect(reportToSvg(runs, { notes: false })).not.toMatch(/Warning|turbostat/)
  })

  test('turns logarithmic past a ratio of 40, and draws dots there', () => {
    expect(plainBars([1, 40]).axis).toMatchObject({ logarithmic: false, min: 0, max: 40 })
    expect(plainBars([1, 41]).axis).toMatchObject({ logarithmic: true, min: 1, max: 100 })
    const chart = { title: '', panels: [plainBars([1e-4, 1e-2, 1])], notes: [] }
    const svg = chartToSvg(chart, { width: '3.5in' })
    expect(numbers(svg, /cx="([\d.]+)"/g)).toEqual([0, 123, 246])
    expect(wordsOf(svg)).toMatch(/^Bars \(log scale\).* 100 µs 1 ms 10 ms 100 ms 1 s$/)
  })

  test('has an axis that holds any figures', () => {
    const figures = fc.array(fc.double({ min: 1e-200, max: 1e200, noNaN: true }), { maxLength: 4 })
    const holds = (means) => {
      const panel = plainBars(means)
      const { min, max, ticks } = panel.axis
      expect(means.filter((mean) => mean < 0.999 * min || mean > 1.001 * max)).toEqual([])
      expect(ticks.length).toBeGreaterThan(1)
      expect(ticks.length).toBeLessThan(8)
      expect(chartToSvg({ title: '', panels: [panel], notes: [] })).not.toMatch(/NaN|Infinity/)
    }
    fc.assert(fc.property(figures, holds), { seed: 1 })
  })

  test('breaks a line at a gap, and takes no markup from a colour', () => {
    const points = [0, 1, Number.NaN, 1, 2].map((y, x) => [x, y])
    const key = [{ label: 'a', fill: '"/><script>' }]
    const axes = { x: { unit: 's', from: 0, to: 4 }, y: { unit: 'W', from: 0 } }
    const panel = linePanel({ name: 'a', title: 'A', ...axes, lines: [{ points }], key })
    const svg = chartToSvg({ title: '', panels: [panel], notes: [] })
    expect(svg).toMatch(/d="M[\d. ]+L[\d. ]+M[\d. ]+L[\d. ]+"/)
    expect(svg).not.toContain('<script')
  })

  test.each([
    [{ width: '3.5' }, /with a unit/],
    [{ width: '1in' }, /from 2\.5in/],
    [{ panels: 'time' }, /a list of names/],
    [{ panels: ['radio'] }, /one of time, energy, not "radio"/],
    [{ widht: '3.5in' }, /no option "widht"/],
  ])('refuses %j', (options, message) => {
    const report = reportOf([{ a: { operations: 1 } }])
    expect(() => reportToSvg(report, options)).toThrow(withCode('invalid-option', message))
  })
})

describe('a paper’s chart', () => {
  test('shows Keller’s crossover where the two ladders change places', async () => {
    const keller = getPaper('keller')
    const [{ lines, marks }] = paperChart({ ...keller, ...(await keller.judge()) }).panels
    const microseconds = (method, digitSize) =>
      1e6 * lines.find(({ label }) => label === method).points[digitSize - 1][1]
    // The paper's least energies over its powers: 0.288 mJ at 207 mW, and 0.055 mJ at 179 mW.
    expect(microseconds('affine-x/ladder', 1) / 1391).toBeCloseTo(1, 2)
    // The line takes the design with a divider, which is a little faster than the paper's winner.
    expectWithin(microseconds('lopez-dahab-x/ladder', 16), 307, 0.03)
    const [{ x }] = marks
    const wins = (size) =>
      microseconds('lopez-dahab-x/ladder', size) < microseconds('affine-x/ladder', size)
    expect([wins(x - 1), wins(x)]).toEqual([false, true])
  })

  test.each(firstFew(2, papers.toReversed()))(
    'of $id finds every figure that it names',
    async (paper) => {
      const windows = paper
        .workloads()
        .map(({ id }) => [id, { operations: /convert/.test(id) ? 9 : 1 }])
      const report = reportOf([Object.fromEntries(windows)])
      const words = wordsOf(
        chartToSvg(paperChart({ ...paper, ...(await paper.judge(report)), report })),
      )
      expect(words).toMatch(/here/)
      expect(words).not.toMatch(/not run|no figure|Time per operation/)
    },
  )
})

describe('LaTeX', () => {
  const report = exchanges({ radio: 1e-5 })
  const floatsOf = (latex) => [...latex.matchAll(/\\begin\{(table\*?)\}/g)].map(([, kind]) => kind)

  test('spans both columns with a table that is wider than one', () => {
    // A column of the article class holds about 48 characters of \footnotesize.
    expect(floatsOf(reportToLatex(report, { table: 'break-even' }))).toEqual(['table'])
    expect(floatsOf(reportToLatex(report, { table: 'exchanges' }))).toEqual(['table*'])
  })

  test('wraps a name that is wider than the page', () => {
    const latex = reportToLatex(reportOf([{ ['x'.repeat(100)]: { operations: 1 } }]))
    expect(latex).toMatch(/\{@\{\}p\{0\.\d+\\linewidth\}/)
    expect(latex).not.toMatch(/x{17}/)
  })

  test('counts a character that is shown by its number at the width of that number', () => {
    expect(reportToLatex(reportOf([{ ['中'.repeat(12)]: { operations: 1 } }]))).toContain(
      '\\linewidth',
    )
  })

  test('gives one table under its caption and label, with the notes inside', () => {
    const latex = reportToLatex(report, { table: 'break-even', title: '100%', label: 'tab:a_b' })
    expect(latex).toMatch(
      /^\\begin.*\\caption\{100\\%\}\n\\label\{tab:a_b\}.*turbostat.*\\end\{table\}\n$/s,
    )
    const all = reportToLatex(report, { label: 't', notes: false })
    expect(all.match(/\\label\{.*\}/g)).toEqual(['\\label{t}', '\\label{t-2}', '\\label{t-3}'])
    expect(all).not.toContain('turbostat')
  })

  test.each([
    [{ label: 'a}\\input{b' }, /letters, digits/],
    [{ table: 'keys' }, /one of results, exchanges, break-even, not "keys"/],
  ])('refuses %j', (options, message) => {
    expect(() => reportToLatex(report, options)).toThrow(withCode('invalid-option', message))
  })
})

test('an application that only measures bundles no writer of figures', () => {
  const bundled = (name) =>
    buildSync({
      stdin: { contents: `export { ${name} } from './dist/esm/measure.js'`, resolveDir: '.' },
      ...{ bundle: true, format: 'esm', write: false },
    }).outputFiles[0].text
  const traces = /w3\.org\/2000\/svg|textbackslash|log scale|#2a9d90/g
  expect(new Set(bundled('reportToSvg, reportToLatex').match(traces)).size).toBe(4)
  expect(bundled('measure').match(traces)).toBeNull()
})
