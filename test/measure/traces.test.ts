import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { joinTrace, maxFileBytes, readTrace } from '../../src/entries/measure.js'
import { referenceJson, referencePath } from '../support/optional.js'
import { runsOf } from '../support/sweeps.js'
import { recorders, stepsOf } from './recorders.js'
import { expectWithin, reportOf, startedAt, withCode } from './support.js'

const isTable = (line) => !/^#|=|\*\*\*|Power[: ]*(\(|\d+ mW)/.test(line) && /[,\t]/.test(line)
const mapCells = (change, delimiter) => (text) =>
  text.replace(/^.+$/gm, (line) =>
    isTable(line)
      ? line
          .split(/[,\t;]/)
          .map(change)
          .join(delimiter)
      : line,
  )
const decimalComma = (cell) => cell.replace(/^("?\s*-?\d+)\.(\d+"?)$/, '$1,$2')
const quoted = (cell) => `"${cell.replaceAll('"', '')}"`

/** The ways in which people, PowerShell and spreadsheets save a file again. */
const resavings = {
  'as it is': (text) => text,
  'with a BOM': (text) => Buffer.from(`\uFEFF${text}`),
  'in UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'in big-endian UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  'with CRLF': (text) => text.replace(/\r?\n/g, '\r\n'),
  'with CR': (text) => text.replace(/\r?\n/g, '\r'),
  'with no last line ending': (text) => text.trimEnd(),
  'with title rows': (text) => `My run, on Tuesday\nsecond try;;\n\n${text}`,
  'with blank rows': (text) => text.replaceAll('\n', '\n\n,,,\n'),
  'from a web page': (text) => text.replaceAll(' ', '\u00a0'),
  'in colour': (text) => text.replace(/^.+$/gm, '\x1b[1;32m$&\x1b[0m'),
  'in capitals': (text) => text.toUpperCase(),
  'in small letters': (text) => text.toLowerCase(),
  'with semicolons and decimal commas': mapCells(decimalComma, ';'),
  'with tabs and decimal commas': mapCells(decimalComma, '\t'),
  'with every cell quoted': mapCells(quoted, ','),
  'with only its text quoted, as R writes it': mapCells(
    (c) => (Number.isNaN(Number(c)) ? quoted(c) : c),
    ',',
  ),
  'with quoted decimal commas': mapCells(
    (c) => (decimalComma(c) === c ? c : quoted(decimalComma(c))),
    ',',
  ),
}

const expected = referenceJson('traces/expected.json')

describe.skipIf(!expected)('recorded traces', () => {
  test.each(Object.entries(expected ?? {}))('%s', (name, totals) => {
    const text = readFileSync(referencePath(`traces/${name}`), 'utf8')
    const options = name.includes('no-clock') ? { intervalSeconds: 10 } : {}
    for (const [way, resave] of Object.entries(resavings)) {
      const trace = readTrace(resave(text), options)
      const near = (value) => (value === null ? null : expect.closeTo(value, 3 - Math.log10(value)))
      expect(trace, way).toMatchObject({
        format: totals.format,
        seconds: near(totals.seconds),
        joules: near(totals.packageJoules),
        meanWatts: near(totals.meanWatts),
      })
      expect(trace.warnings.join(), way).not.toMatch(/cut off|footer/)
    }
  })

  test('says what a file cannot', () => {
    const read = (name) => readTrace(readFileSync(referencePath(`traces/${name}`)))
    const clockless = read('turbostat-intel-no-clock.txt')
    expect(clockless).toMatchObject({
      seconds: null,
      joules: null,
      meanWatts: expect.closeTo(4.95, 2),
    })
    expect(clockless.warnings.join()).toContain('--interval')
    expect(read('energibridge-mac-system-only.csv').apart).toMatchObject([
      { scope: 'system', joules: expect.closeTo(629.42, 2) },
    ])
    expect(read('energibridge-intel-wrap.csv').warnings.join()).toMatch(/Line 228.*inferred/)
    expect(read('powerjoular-negative-row.csv').warnings.join()).toMatch(/Line 36.*wrapped/)
  })
})

describe.each(Object.entries(recorders))('a made-up %s trace', (format, record) => {
  const steady = record(stepsOf(startedAt + 20, 40, 250, () => 24))

  test('gives its known totals, however it is saved', () => {
    for (const [way, resave] of Object.entries(resavings)) {
      expect(readTrace(resave(steady)), way).toMatchObject({
        format,
        seconds: expect.closeTo(10, 3),
        joules: expect.closeTo(240, 2),
      })
    }
  })

  test('loses only its last step when cut off, and warns of that', () => {
    const secondsUpTo = new Map()
    for (let cut = 1; cut < 200; cut++) {
      const text = steady.slice(0, -cut).replace(/\n +$/, '\n')
      const trace = readTrace(text)
      expect(trace.meanWatts, `cut ${cut}`).toBeCloseTo(24, 2)
      const lineEnd = steady.indexOf('\n', text.length - 1) + 1
      if (!secondsUpTo.has(lineEnd))
        secondsUpTo.set(lineEnd, readTrace(steady.slice(0, lineEnd)).seconds)
      if (trace.seconds < secondsUpTo.get(lineEnd))
        expect(trace.warnings.join(), `cut ${cut}`).toMatch(/cut off/)
    }
  })

  test('gives figures or a coded error, whatever is typed into it', () => {
    const junk = fc.string({ unit: fc.constantFrom(...'09-.,;"e\n\t x'), maxLength: 4 })
    const property = fc.property(fc.nat(steady.length), fc.nat(30), junk, (at, length, typed) => {
      try {
        const { joules, seconds } = readTrace(
          steady.slice(0, at) + typed + steady.slice(at + length),
        )
        return [joules, seconds].every((value) => value === null || (value > 0 && value < Infinity))
      } catch (error) {
        return typeof error.code === 'string'
      }
    })
    fc.assert(property, { seed: 1, numRuns: runsOf(200) })
  })

  const round = { idle: {}, light: { operations: 1000 }, heavy: { operations: 100 } }
  const report = reportOf([round, round])
  const wattsAt = (time) => {
    const window = report.windows.find(({ start, end }) => time >= start && time < end)
    return { light: 15, heavy: 45 }[window?.workload] ?? 5
  }
  const traceFrom = (start, count) => readTrace(record(stepsOf(start, count, 130, wattsAt)))

  test("joins a report by its own clock, and gives each workload's joules", () => {
    const joined = joinTrace(report, traceFrom(startedAt - 3300, 140))
    const [light, heavy] = joined.results.map(({ energy }) => energy)
    expect(light.basis).toBe('measured')
    expect(light).not.toHaveProperty('assumedWatts')
    expectWithin(light.grossJoulesPerOp.mean, 0.03, 0.005)
    expectWithin(light.netJoulesPerOp.mean, 0.02, 0.005)
    expectWithin(heavy.grossJoulesPerOp.mean, 0.9, 0.005)
  })

  test('is refused if it starts late or ends early', () => {
    for (const trace of [traceFrom(startedAt + 2500, 140), traceFrom(startedAt - 3300, 110)]) {
      expect(() => joinTrace(report, trace)).toThrow(
        withCode('trace-does-not-cover', /[12] of the report's 6/),
      )
    }
  })
})

describe('joining', () => {
  const report = reportOf([{ a: { operations: 10 } }])
  const wattsAt = (time) => (time > startedAt + 1000 && time < startedAt + 3000 ? 30 : 5)

  test('needs an offset where the file has no date', () => {
    const dated = recorders['perf-stat'](stepsOf(startedAt - 7000, 120, 100, wattsAt))
    const trace = readTrace(dated.replace(/^#.*/, ''))
    expect(() => joinTrace(report, trace)).toThrow(withCode('trace-needs-offset'))
    expect(joinTrace(report, trace, { offsetSeconds: 7 }).results[0].energy.watts.mean).toBeCloseTo(
      30,
      6,
    )
  })

  test('follows a time of day across midnight', () => {
    const toMidnight = 12 * 3_600_000
    const steps = stepsOf(startedAt + toMidnight - 2000, 60, 100, (time) =>
      wattsAt(time - toMidnight),
    )
    const atMidnight = { ...report, utcOffsetMinutes: 14 * 60 }
    const joined = joinTrace(atMidnight, readTrace(recorders['power-gadget'](steps)))
    expect(joined.results[0].energy.watts.mean).toBeCloseTo(30, 2)
  })

  test('says what window a slow trace needs', () => {
    const trace = readTrace(recorders.turbostat(stepsOf(startedAt - 5000, 4, 5000, wattsAt)))
    expect(() => joinTrace(report, trace)).toThrow(withCode('nothing-metered', /about 15 s/))
  })

  test("never calls one process's modelled share a measurement", () => {
    const rows = ['00,0.1,2', '01,0.1,NaN***', '02,0.1,+Inf***', '03,0.1,4'].map(
      (row) => `2025-06-15 12:00:${row}\n`,
    )
    const trace = readTrace(`Date,CPU Utilization,CPU Power\n${rows.join('')}`)
    expect(trace).toMatchObject({ joules: 6, seconds: 2 })
    expect(() => joinTrace(report, trace)).toThrow(withCode('trace-not-measured'))
  })
})

describe('other forms', () => {
  const pkg = 'Joules,power/energy-pkg/,1,100.00,,\n'

  test.each([
    ['perf with decimal commas among commas', `1.0,19,50,${pkg}2.0,20,50,${pkg}`, 40, 2],
    [
      'perf between its command and its summary',
      `perf stat -x,-e,power/energy-pkg/\n1.0,19.5,${pkg}summary,19.5,${pkg}`,
      19.5,
      1,
    ],
    ['perf per socket', `1.0,S0,1,10.5,${pkg}1.0,S1,1,9.5,${pkg}`, 20, 1],
    [
      'perf with an uncounted interval',
      `1.0,7.0,${pkg}2.0,<not counted>,${pkg}3.0,8.0,${pkg}`,
      15,
      2,
    ],
    [
      'perf without -x',
      '# time counts unit events\n  5.00  1,019.50 Joules power/energy-pkg/\n',
      1019.5,
      5,
    ],
    [
      'turbostat --Summary --Joules',
      'Time_Of_Day_Seconds\tPkg_J\n100.0\t8.00\n102.0\t9.00\n',
      17,
      4,
    ],
    [
      'turbostat pasted with spaces',
      'Measurement interval: 2.000 seconds\nCPU  PkgWatt\n -  3.00\n 0  3.00\n',
      6,
      2,
    ],
    [
      'powermetrics on Intel',
      '*** Sampled system activity (x) (2000.00ms elapsed) ***\nIntel energy model derived package power (CPUs+GT+SA): 3.50W\n',
      7,
      2,
    ],
    [
      'EnergiBridge with a reset',
      'Delta,Time,PACKAGE_ENERGY (J)\n0,0,900\n0,1000,910\n0,2000,3\n0,3000,13\n',
      20,
      2,
    ],
    ['times in seconds', 'Delta,Time,CPU_ENERGY (J)\n0,1750000000.5,5\n0,1750000002.5,9\n', 4, 2],
    ['thousands separators', 'Delta;Time;CPU_ENERGY (J)\n0;1.000;999,5\n0;2.000;1.009,5\n', 10, 1],
  ])('%s', (_, text, joules, seconds) => {
    expect(readTrace(text)).toMatchObject({ joules: expect.closeTo(joules, 6), seconds })
  })

  const bridge = 'Delta,Time,CPU_ENERGY (J)\n'

  test.each([
    ['', 'empty-trace', /empty/],
    ['a,b\n1,2\n', 'unknown-trace', /powermetrics/],
    [bridge, 'empty-trace', /no whole sample/],
    [`${bridge}0,1000,5\n0,2000,5\n`, 'empty-trace', /not advancing/],
    [`${bridge}0,1000,5\n0,2000,five\n`, 'bad-trace', /Line 3: "five" under CPU_ENERGY/],
    [`${bridge}0,1000,5,5\n0,2000,6,5\n`, 'bad-trace', /Line 2.*decimal/],
    [`${bridge}0,1000,"1,234"\n0,2000,"1,250"\n`, 'bad-trace', /Line 2.*thousands/],
    [`${bridge}0,1000,5\n0,2000\n0,3000,7\n`, 'bad-trace', /Line 3.*2 cells/],
    ['Time,Delta,CPU_ENERGY (J)\n#DIV/0!,0,5\n', 'bad-trace', /Line 2.*#DIV/],
    [`${bridge}0,2000,5\n0,1000,6\n`, 'bad-trace', /Line 3.*earlier/],
    [`${bridge}0,1.74052E+12,5\n`, 'bad-trace', /Line 2.*rounded/],
    ['Date,CPU Power\n01/02/2024 10:00:00,5\n', 'bad-trace', /Line 2.*day or its month/],
    [`# curvewatt-rapl/2\ntime_ms,intel-rapl:0/package-0/9\n`, 'companion-version', /rapl\/2/],
    ['time_ms,intel-rapl:0/package-0/9\n1,5\n2,5\n', 'rapl-not-advancing', /package-0/],
  ])('refuses %j', (text, code, message) => {
    expect(() => readTrace(text)).toThrow(withCode(code, message))
  })

  test('refuses a file past the limit', () => {
    expect(() => readTrace(new Uint8Array(maxFileBytes + 1))).toThrow(
      withCode('file-too-large', /200 MB/),
    )
  })
})

test("a perf row that a program's output has run into costs its time too", () => {
  const rows = ['1.0', 'Compiling  2.0', '3.0'].map((at) => `${at},20.5,Joules,power/energy-pkg/\n`)
  const { meanWatts, warnings } = readTrace(rows.join(''))
  expect([meanWatts, warnings[0]]).toEqual([20.5, expect.stringMatching(/^Line 2: other output/)])
})

test('a quoted cell keeps its delimiters and quotes', () => {
  const rows = [
    '"Time","Note","Delta","CPU_ENERGY (J)"',
    '1000,"a,b",0,5',
    '2000,"""c"",""d""",0,12',
  ]
  expect(readTrace(`${rows.join('\n')}\n`)).toMatchObject({ seconds: 1, joules: 7, warnings: [] })
})
