import { parse } from 'csv-parse/sync'
import { describe, expect, test } from 'vitest'
import { reportToLatex, reportToSvg, withAssumptions } from '../../src/entries/measure.js'
import { getPaper } from '../../src/entries/papers.js'
import { toLatex } from '../../src/measure/present/latex.js'
import { toMarkdown } from '../../src/measure/present/markdown.js'
import { summarize } from '../../src/measure/report/summary.js'
import { reportOf } from '../measure/support.js'
import { runCli, scratchPath } from '../support/cli.js'
import { firstFew } from '../support/sweeps.js'

const measured = { basis: 'measured', scope: 'package', meter: 'turbostat' }
const saved = (value, name = 'report.json') => scratchPath(name, JSON.stringify(value))

/** At 10 W, 20 mJ and 64 bytes against 10 mJ and 2,064 bytes, each times `slowdown`. */
function exchanges(slowdown = 1, head = measured) {
  const rounds = [0.99, 1, 1.01].map((noise) => ({
    small: { operations: 1000 / (noise * slowdown), watts: 10 },
    quick: { operations: 2000 / (noise * slowdown), watts: 10 },
  }))
  return summarize(reportOf(rounds, head), [
    { workload: 'small', bytesSent: 64 },
    { workload: 'quick', bytesSent: 2064 },
  ])
}

describe.concurrent('report', () => {
  const file = saved(exchanges())
  const printed = async (...args) => (await runCli(['report', ...args])).stdout

  test('adds a radio, and gives the break-even', async () => {
    const table = await printed(file, '--joules-per-byte', '1e-5')
    expect(table).toContain('measured (package) by turbostat')
    expect(table).toMatch(/^quick +2064 B +10\.0 mJ ±2\.5% +20\.6 mJ +30\.6 mJ ±0\.8%$/m)
    expect(table).toMatch(/^small +quick +5\.00 µJ ±2\.5%$/m)
  })

  test('sets several runs side by side, and warns of unlike joules', async () => {
    const other = saved(exchanges(2, { ...measured, scope: 'psys' }), 'other.json')
    const markdown = await printed(file, other, '--format', 'markdown')
    expect(markdown).toMatch(
      /^\| small \| \d+-report \| 2\.00 ms .*\n\| small \| \d+-other \| 4\.00 ms/m,
    )
    expect(markdown).toContain('Warning: The scopes differ')
    const rows = parse(await printed(file, other, '--format', 'csv'), { columns: true })
    expect(rows.map(({ run, workload }) => run.replace(/\d+-/, '') + workload)).toEqual([
      'reportsmall',
      'reportquick',
      'othersmall',
      'otherquick',
    ])
  })

  test('draws and tabulates for print as the API does, under other watts', async () => {
    const modelled = exchanges(1, {})
    const assumed = withAssumptions(modelled, { watts: 5, radioJoulesPerByte: 1e-6 })
    const call = [saved(modelled), '--watts', '5', '--joules-per-byte', '1e-6', '--no-notes']
    const svg = await printed(...call, '--format', 'svg', '--width', '85mm', '--panels', 'energy')
    expect(svg).toBe(reportToSvg(assumed, { width: '85mm', panels: ['energy'], notes: false }))
    // 2 ms at 5 W, and 64 bytes at 1 µJ.
    expect(svg).toContain('>10.1 mJ<')
    expect(
      await printed(...call, '--format', 'latex', '--table', 'exchanges', '--label', 't'),
    ).toBe(reportToLatex(assumed, { table: 'exchanges', label: 't', notes: false }))
  })

  test.each(
    firstFew(1, [
      [['--watts', '5'], '--watts is for modelled energy'],
      [['--width', '3.5in'], '--width needs --format svg'],
      [['--format', 'svg', '--panels', 'time,power'], 'one of time, energy, radio, not "power"'],
    ]),
  )('refuses %j', async (options, message) => {
    expect(await runCli(['report', file, ...options])).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    })
  })

  test('prints a reproduction, and names the place of a fault in one', async () => {
    const { judge, workloads, ...paper } = getPaper('antao')
    const papers = [{ ...paper, ...(await judge()), report: exchanges() }]
    const reproduction = { format: 'curvewatt-reproduction/1', complete: true, papers }
    const markdown = await printed(saved(reproduction), '--format', 'markdown')
    expect(markdown).toMatch(/^\| differs \| A collapsed point/m)
    papers[0].report.windows[1].start = 'noon'
    expect(await runCli(['report', saved(reproduction)])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('papers[0].report.windows[1].start must be'),
    })
  })

  const escapes = '\x1b[2J\x9b2J\x07\r\u202e'
  const hostile = saved({
    ...reportOf([{ [`a${escapes}`]: { operations: 1 } }], { machine: { cpu: escapes } }),
    warnings: [escapes],
  })
  test.each(
    firstFew(2, [
      ...['table', 'csv', 'markdown', 'latex', 'svg'].map((name) => ['report', '--format', name]),
      ['compare', hostile, '--json'],
    ]),
  )('%s %s %s lets no escape through', async (...call) => {
    const { status, stdout, stderr } = await runCli([...call, hostile])
    expect([status, stdout]).toEqual([0, expect.stringContaining('2J')])
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202e/u)
  })
})

describe('a name stays text', () => {
  const tableOf = (name) => [
    { table: { columns: [{ title: 'Name', align: 'left' }], rows: [[name]] } },
  ]

  test.each([
    ['a|b\nc', String.raw`a\|b c`],
    ['<img src=x> &amp;', '&lt;img src=x&gt; &amp;amp;'],
    ['[x](http://y) *z* `$1`', '\\[x\\](http\\://y) \\*z\\* \\`\\$1\\`'],
  ])('in Markdown: %j', (name, cell) => {
    expect(toMarkdown(tableOf(name))).toBe(`| Name |\n| --- |\n| ${cell} |\n`)
  })

  test.each([
    [String.raw`\input{x}`, String.raw`\textbackslash{}input\{x\}`],
    ['50% & a_b #1 $', String.raw`50\% \& a\_b \#1 \$`],
    ['[1] --x ^^41', String.raw`{[}1{]} -{}-x \textasciicircum{}\textasciicircum{}41`],
    ['Antão 3 µs 中', String.raw`Ant\~{a}o 3 $\mu$s (U+4E2D)`],
  ])('in LaTeX: %j', (name, cell) => {
    expect(toLatex(tableOf(name)).split('\n')).toContain(`${cell} \\\\`)
  })

  test('in SVG', () => {
    const name = '</text><script>&"'
    const svg = reportToSvg(reportOf([{ [name]: { operations: 1 } }]), { title: name })
    expect(svg).not.toContain('<script')
    expect(svg).toContain('>&#60;/text&#62;&#60;script&#62;&#38;&#34;</text>')
  })
})
