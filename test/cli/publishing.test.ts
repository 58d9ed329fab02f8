import { parse } from 'csv-parse/sync'
import { describe, expect, test } from 'vitest'
import { reportToSvg } from '../../src/entries/measure.js'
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

describe.concurrent('compare', () => {
  const files = [saved(exchanges()), saved(exchanges(1.5))]

  test('gives B over A', async () => {
    const { status, stdout } = await runCli(['compare', ...files, '--json'])
    const about = {
      mean: expect.closeTo(1.5),
      low: expect.closeTo(1.466),
      high: expect.closeTo(1.534),
    }
    expect([status, JSON.parse(stdout).rows[0]]).toEqual([
      0,
      { workload: 'small', seconds: about, grossJoules: about },
    ])
  })

  test.each(
    firstFew(1, [
      ['1.45', 1, /error: B takes more than 1.45 times as long: small 1\.50×/],
      ['1.48', 0, /^warning: A report from one process.*\n$/],
    ]),
  )('--fail-above %s exits with %i', async (limit, status, message) => {
    expect(await runCli(['compare', ...files, '--fail-above', limit])).toEqual({
      status,
      stdout: expect.stringMatching(/^small +1\.50× \(1\.47–1\.53\) .* slower$/m),
      stderr: expect.stringMatching(message),
    })
  })
})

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

describe('the chart', () => {
  const numbers = (svg, pattern) => [...svg.matchAll(pattern)].map((found) => Number(found[1]))

  test('draws bars from zero and whiskers to scale, and says where its joules come from', () => {
    // 2 ms and 1 ms on an axis of 3 ms, then 20 mJ and 10 mJ on one of 30 mJ, both 240 wide.
    const svg = reportToSvg(exchanges())
    expect(numbers(svg, /<rect x="0" y="\d+" width="([\d.]+)"/g)).toEqual([160, 80, 160, 80])
    expect(numbers(svg, /<path d="M([\d.]+)/g)).toEqual([156, 78, 156, 78])
    expect(svg).toMatch(/a whisker is the 95% interval.*measured \(package\) by turbostat/)
  })

  test('takes a logarithmic axis for figures that lie far apart', () => {
    const round = { a: { operations: 2 }, b: { operations: 200 }, c: { operations: 20_000 } }
    const svg = reportToSvg(reportOf([round]))
    expect(svg).toContain('Time (log scale)')
    expect(numbers(svg, /cx="([\d.]+)"/g).slice(0, 3)).toEqual([240, 120, 0])
  })
})
