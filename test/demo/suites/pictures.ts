import { describe, expect, test } from 'vitest'
import { withAssumptions } from '../../../src/entries/measure.js'
import {
  download,
  downloadWords,
  drop,
  eventually,
  executablePath,
  expectAccessible,
  goTo,
  longTest,
  messages,
  openAt,
  press,
  region,
  textOf,
} from '../browser.js'
import { reportOf } from '../made-up.js'

/** At 25 W and 10 µJ a byte: 25 + 0.64 mJ against 12.5 + 22.72 mJ, so sending reverses the winner. */
const exchanges = withAssumptions(
  reportOf(
    { 'X25519/exchange': [1e-3, 1e-3], 'ML-KEM-768/exchange': [4e-4, 6e-4] },
    {
      details: { 'X25519/exchange': { bytesSent: 64 }, 'ML-KEM-768/exchange': { bytesSent: 2272 } },
    },
  ),
  { radioJoulesPerByte: 1e-5 },
)

/** The texts of a picture that leave its page or run into another, as the browser sets them. */
const misplacedIn = (page, svg) =>
  page.evaluate((markup) => {
    const holder = Object.assign(document.createElement('div'), { innerHTML: markup })
    document.body.append(holder)
    const sheet = holder.querySelector('svg').getBoundingClientRect()
    const texts = [...holder.querySelectorAll('text')].map((text) => {
      const { left, right, top, bottom } = text.getBoundingClientRect()
      return { words: text.textContent, left, right, top: top + 2, bottom: bottom - 2 }
    })
    holder.remove()
    const meet = (a, b) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
    const isOutside = (a) => a.left < sheet.left || a.right > sheet.right || a.bottom > sheet.bottom
    return texts
      .filter((a) => isOutside(a) || texts.some((b) => a !== b && meet(a, b)))
      .map(({ words }) => words)
  }, String(svg))

describe.runIf(executablePath)('pictures', () => {
  test('fit a column, with the total of the screen and the options of the command', async () => {
    const page = await openAt('view=compare')
    await drop(page, { 'a <b> & c.json': exchanges })
    const totals = /X25519 \(64 B\),? 25\.6 mJ.*ML-KEM-768 \(2272 B\),? 35\.2 mJ/
    const said = (name) =>
      eventually(() => page.getByRole('img', { name }).getAttribute('aria-label'))
    await said(/^Energy per/).toMatch(totals)
    // 12.5 mJ more computing, over 2,208 bytes fewer.
    await said(/radio’s cost/).toContain('Above 5.66 µJ a byte (not resolved')

    await press(page, 'For print')
    await page.getByLabel('Width').fill('3.5in')
    const svg = await download(page, 'SVG')
    expect(String(svg)).toContain('width="3.5in"')
    expect(await misplacedIn(page, svg)).toEqual([])
    expect(await downloadWords(page)).toMatch(/Time per.*a <b> & c\.json.*Too noisy to use/)
    // A PNG states its width in the four bytes from 16. This is 300 pixels to the inch.
    expect((await download(page, 'PNG')).readUInt32BE(16)).toBe(1050)

    await page.getByLabel('Draw time').uncheck()
    await page.getByLabel('Notes and warnings').uncheck()
    const bare = await downloadWords(page)
    expect(bare).toMatch(totals)
    expect(bare).not.toMatch(/Time per|Too noisy/)
    await page.getByLabel('LaTeX table').selectOption('exchanges')
    await page.getByLabel('LaTeX label').fill('tab:cost')
    expect(String(await download(page, 'LaTeX'))).toMatch(/\\label\{tab:cost\}.*35\.2 mJ/s)
    await expectAccessible(page)

    await page.getByLabel('Width').fill('wide')
    await press(page, 'Download SVG')
    await textOf(messages(page)).toContain('with a unit')
  })

  longTest('side by side leave out no result, and keep its warnings', async () => {
    const many = Object.fromEntries(Array.from({ length: 60 }, (_, i) => [`task ${i}`, [1, 1]]))
    const page = await openAt('view=results')
    await drop(page, { 'many.json': reportOf(many, { hour: 1 }), 'noisy.json': exchanges })
    await goTo(page, 'Results')
    for (const name of ['many', 'noisy'])
      await page.getByLabel(`Side by side: ${name}.json`).check()
    const chart = region(page, 'Side by side').getByRole('img', { name: /^Energy per/ })
    await eventually(() => chart.getAttribute('aria-label')).toMatch(
      /task 0, A.*2272 B\), B, 35\.2 mJ/,
    )
    expect(await downloadWords(page, 'SVG of these side by side')).toMatch(
      /task 59, A.*B is noisy\.json.*B: Too noisy to use/,
    )
  })

  longTest('of heat maps are named for their curves, fit a column and warn of noise', async () => {
    const page = await openAt('view=compare')
    const names = new Set()
    for (const curve of ['P-192', 'P-256']) {
      const ids = ['affine', 'jacobian'].flatMap((system) =>
        ['binary', 'naf', 'wnaf4', 'wnaf5', 'ladder'].map(
          (method) => `${curve}/${system}/${method}/safegcd`,
        ),
      )
      const times = Object.fromEntries(ids.map((id, i) => [id, [1e-3 * (i + 1), 2e-3 * (i + 1)]]))
      await drop(page, { 'grid.json': reportOf(times) })
      await page.getByRole('heading', { name: new RegExp(`multiplication on ${curve}`) }).waitFor()
      const saved = page.waitForEvent('download')
      expect(await downloadWords(page, 'SVG of the heat map')).toContain('Too noisy to use')
      names.add((await saved).suggestedFilename())
    }
    expect([...names]).toEqual([expect.stringContaining('P-192'), expect.stringContaining('P-256')])
    // Every round gives the same ratios, so they are certain however much the times vary.
    await textOf(region(page, 'Heat map')).toMatch(/1\.50 ms\nbest.*15\.0 ms\nworst/s)
    await press(page, 'For print: the heat map')
    await page.getByLabel('Width').fill('3.5in')
    expect(await misplacedIn(page, await download(page, 'SVG of the heat map'))).toEqual([])
    const close = { 'B-163/affine/naf/divider': [1, 2], 'B-163/jacobian/naf/divider': [2, 1.1] }
    await drop(page, { 'close.json': reportOf(close) })
    await textOf(region(page, 'Heat map')).toMatch(/^(?!.*(best|worst)).*1\.55 s/s)
  })
})
