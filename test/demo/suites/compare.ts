import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'csv-parse/sync'
import { describe, expect, test } from 'vitest'
import { packedText } from '../../../scripts/wasm/embed.js'
import { formatSi, readReport } from '../../../src/entries/measure.js'
import {
  cellsOf,
  coloursIn,
  download,
  downloadJson,
  downloadWords,
  drop,
  eventually,
  executablePath,
  expectAccessible,
  focused,
  follow,
  goTo,
  longTest,
  messages,
  openAt,
  pageFolder,
  press,
  region,
  runToEnd,
  setHidden,
  textOf,
  timeChart,
} from '../browser.js'
import { exchangesAt, reportOf } from '../made-up.js'

const brief = 'rounds=2&window=0.01'
const results = (page) => region(page, 'Results')
const table = (page) => region(page, 'Results by workload')

/** Text that only these heavy modules hold. */
const marks = {
  p256: packedText('p256'),
  lab: packedText('lab/p256'),
  sidh: packedText('sidh/p503'),
  noblePostQuantum: 'prepared key used after clean',
}

/** The heavy modules that the page or its worker has fetched. */
function fetched(page) {
  const scripts = page.requested
    .map((url) => new URL(url).pathname)
    .filter((path) => path.endsWith('.js'))
    .map((path) => readFileSync(join(pageFolder, path), 'utf8'))
  return Object.keys(marks).filter((name) => scripts.some((text) => text.includes(marks[name])))
}

describe.skipIf(!executablePath)('Compare', () => {
  test('one click draws a chart, which sharpens until Cancel keeps the finished rounds', async () => {
    const page = await openAt('rounds=1000&window=0.01')
    expect(await page.evaluate('crossOriginIsolated')).toBe(true)
    await press(page, 'Run the comparison')
    await timeChart(page).waitFor()
    expect(page.workers()).toHaveLength(1)
    await textOf(results(page)).toMatch(/\b([2-9]|\d\d+) of 1000 rounds/)
    await press(page, 'Cancel')
    await textOf(messages(page)).toContain('Cancelled. The finished rounds are kept.')
    await eventually(() => page.workers()).toEqual([])
    expect(await focused(page)).toBe('Run the comparison')

    const report = readReport(await download(page, 'JSON'))
    expect(report).toMatchObject({ complete: false, basis: 'modelled' })
    expect(report.results.slice(0, 3).map(({ workload }) => workload)).toEqual([
      'P-256/derive',
      'P-256/webcrypto/derive',
      'P-256/noble/derive',
    ])
    const time = formatSi(report.results[0].secondsPerOp.mean, 's')
    expect(await timeChart(page).getAttribute('aria-label')).toContain(`P-256 · curvewatt, ${time}`)
    expect(await coloursIn(timeChart(page))).toBeGreaterThan(20)
    await textOf(table(page)).toContain('65 uncompressed, 33 compressed')

    const rows = parse(await download(page, 'CSV'), { columns: true })
    expect(rows.map((row) => Number(row.seconds_per_op))).toEqual(
      report.results.map((r) => r.secondsPerOp.mean),
    )
    const words = await downloadWords(page)
    for (const part of [time, 'P-256 · WebCrypto', report.machine.cpu, 'modelled as time × 25 W']) {
      expect(words).toContain(part)
    }
    const png = await download(page, 'PNG')
    expect(png.subarray(1, 4).toString()).toBe('PNG')
    expect(png.length).toBeGreaterThan(30_000)
    expect(fetched(page)).toEqual(['p256'])
    await expectAccessible(page)
  })

  longTest(
    'measures whole exchanges, classical and post-quantum, and a stealth-address scan',
    async () => {
      const page = await openAt(brief)
      await page.getByRole('radio', { name: 'Classical against post-quantum' }).check()
      await runToEnd(page)
      // RFC 7748, SEC 1, FIPS 203's Table 3, X-Wing's draft and the SIKE submission give these sizes.
      const bytes = {
        'X25519/exchange': 32 + 32,
        'P-256/exchange': 33 + 33,
        'P-256/webcrypto/exchange': 65 + 65,
        'ML-KEM-768/exchange': 1184 + 1088,
        'ML-KEM-768/webcrypto/exchange': 1184 + 1088,
        'MLKEM768-X25519/exchange': 1216 + 1120,
        'p503/exchange': 378 + 378,
      }
      const rows = parse(await download(page, 'CSV'), { columns: true })
      for (const [workload, sent] of Object.entries(bytes)) {
        const row = rows.find((each) => each.workload === workload)
        const total = 25 * row.seconds_per_op + 2e-6 * sent
        expect(Number(row.bytes_sent)).toBe(sent)
        expect(row.with_radio_joules_per_op / total).toBeCloseTo(1, 9)
        expect((await cellsOf(table(page), workload)).Total).toBe(formatSi(total, 'J'))
      }
      expect(await timeChart(page).getAttribute('aria-label')).toContain(
        'SIDH p503 (broken in 2022)',
      )
      expect(fetched(page)).toEqual(['p256', 'sidh'])

      await page.getByRole('radio', { name: 'A stealth-address scan' }).check()
      await runToEnd(page)
      const [ours, noble] = (await downloadJson(page)).results
      expect([ours.workload, noble.workload]).toEqual(['secp256k1/scan', 'secp256k1/noble/scan'])
      await textOf(results(page)).toContain(
        `10,000 announcements by curvewatt\n${formatSi(10_000 * ours.secondsPerOp.mean, 's')}`,
      )
    },
  )

  longTest(
    'shows where the radio changes the winner, and what each headline rests on',
    async () => {
      const page = await openAt('')
      await drop(page, { 'exchanges.json': exchangesAt(0) })
      const winner = region(page, 'The radio').locator('[aria-current=true]')
      await textOf(winner).toMatch(/^Above 1\.00 µJ a byte .*X25519 costs least/)
      await page.getByLabel('Radio (µJ per byte)').fill('0,5')
      await textOf(winner).toMatch(/^Below 1\.00 µJ a byte, ML-KEM-768 costs least/)
      const stacks = page.getByRole('img', { name: /^Energy per whole exchange/ })
      expect(await stacks.getAttribute('aria-label')).toContain('2.03 mJ, of which sending 1.03 mJ')
      await page.getByRole('slider').fill('1')
      await textOf(winner).toContain('X25519')
      await eventually(() => cellsOf(table(page), 'ML-KEM-768/exchange')).toMatchObject({
        'Bytes sent': '2,064',
        Sending: '20.6 mJ',
        Total: '21.6 mJ',
      })
      expect(await downloadWords(page)).toMatch(/Computing Sending .*Test CPU.*10\.0 µJ a byte/)
      await expectAccessible(page)

      const headline = page.locator('.stat').last()
      await drop(page, { 'two.json': reportOf({ a: [1, 1], b: [1.1, 4] }) })
      await textOf(headline).toMatch(
        /Too few rounds\n2\.10× faster, .* geometric mean of 2 rounds’ ratios/,
      )
      await drop(page, {
        'gaps.json': reportOf({ a: [1, 1, 1, 1, 1, 1], b: [1.2, 0.9, 1.2, 0.9, 1, null] }),
      })
      await textOf(headline).toMatch(/Too close to call\n.* of 5 rounds’ ratios/)
      await textOf(results(page)).toContain('5 to 6 of 6 rounds')
      await drop(page, { 'none.json': reportOf({ a: [null, null] }) })
      await textOf(results(page)).toMatch(/No window counted[\s\S]*2 of 2 windows dropped/)
    },
  )

  longTest('draws coordinates against algorithms as a heat map that explains itself', async () => {
    const page = await openAt('preset=grid&rounds=1&window=0.01')
    await page.getByLabel('Curve', { exact: true }).selectOption('P-192')
    await runToEnd(page)
    const report = await downloadJson(page)
    const naf = report.results.find(({ workload }) => workload === 'P-192/jacobian/naf/safegcd')
    const map = region(page, 'Heat map')
    const cells = map.getByRole('row', { name: /^jacobian / }).getByRole('cell')
    await textOf(cells.nth(2)).toContain(formatSi(naf.secondsPerOp.mean, 's'))
    await textOf(cells.last()).toBe('none')
    const means = report.results.map(({ secondsPerOp }) => secondsPerOp.mean)
    const [least, most] = [Math.min(...means), Math.max(...means)].map((mean) =>
      formatSi(mean, 's'),
    )
    for (const mean of [least, most]) await textOf(map).toContain(mean)
    const words = await downloadWords(page, 'SVG of the heat map')
    for (const part of [`from ${least}`, 'Width-4 NAF', report.machine.cpu]) {
      expect(words).toContain(part)
    }
    await page.getByRole('radio', { name: 'Energy' }).check()
    await textOf(cells.nth(2)).toContain(formatSi(25 * naf.secondsPerOp.mean, 'J'))
    expect((await cellsOf(table(page), naf.workload))['Field operations']).toMatch(
      /\d mul, [\d,]+ sqr, 1 inv/,
    )
    expect(fetched(page)).toContain('lab')
    await expectAccessible(page)

    await page.setViewportSize({ width: 360, height: 800 })
    await table(page).evaluate((scroller) => scroller.scrollTo(400, 0))
    const name = await table(page).getByRole('rowheader').first().boundingBox()
    expect(await table(page).evaluate(({ scrollLeft }) => scrollLeft)).toBeGreaterThan(100)
    expect(name.x).toBeGreaterThan(0)
    expect(name.width).toBeLessThan(200)
  })

  longTest(
    'works by keyboard alone, and a run neither takes the focus nor ends by mistake',
    async () => {
      const page = await openAt(
        'preset=grid&workloads=no-such-thing,K-283/keygen&rounds=1000&window=0.02',
      )
      const keys = async (...names) => {
        for (const name of names) await page.keyboard.press(name)
      }
      await page.getByRole('radio', { name: 'Coordinates' }).focus()
      await keys('ArrowRight')
      await textOf(page.getByRole('main')).toContain('No workload matches no-such-thing.')
      const boxes = page.getByRole('checkbox')
      expect(await boxes.first().getAttribute('value')).toBe('K-283/keygen')
      for (const search of ['ecdh', 'P-256/*', 'prime256v1 derive']) {
        await page.getByLabel('Search workloads').fill(search)
        await page.locator('[value="P-256/derive"][type=checkbox]').waitFor()
      }
      await keys('Tab', 'Tab', 'Enter', 'Tab', 'ArrowDown', 'Space')
      const picked = await focused(page)
      expect(await boxes.nth(1).getAttribute('value')).toBe(picked)
      await keys('Tab')
      expect(await focused(page)).toBe('Run the comparison')

      await keys('Enter')
      await timeChart(page).waitFor()
      expect(await focused(page)).toBe('Run the comparison')
      await keys('Space')
      await goTo(page, 'Results')
      await page.getByLabel('Name').fill('')
      await page.keyboard.type('my run')
      await keys('Escape')
      const rounds = async () =>
        Number(/(\d+) of 1000/.exec(await page.locator('.entry').innerText())[1])
      await eventually(rounds).toBeGreaterThan(await rounds())
      expect(await focused(page)).toBe('my run')

      const hiddenAt = await setHidden(page, true)
      await goTo(page, 'Compare')
      await textOf(results(page)).toMatch(/([3-9]|\d\d) of \d+ windows dropped: the tab was hidden/)
      const shownAt = await setHidden(page, false)
      await eventually(async () => (await downloadJson(page)).windows.at(-1).start).toBeGreaterThan(
        shownAt + 5,
      )
      await keys('Escape')
      await textOf(messages(page)).toContain('Cancelled')
      const {
        windows,
        results: [result],
      } = await downloadJson(page)
      const during = windows.filter(({ start, end }) => end > hiddenAt && start < shownAt - 20)
      expect(during.length).toBeGreaterThan(0)
      expect(during.filter(({ dropped }) => !dropped)).toEqual([])
      expect([windows[0].dropped, windows.at(-1).dropped]).toEqual([undefined, undefined])
      expect(result).toMatchObject({
        workload: picked,
        rounds: windows.filter(({ dropped }) => !dropped).length,
      })
      expect(page.url()).toContain(`preset=custom&workloads=${picked}`)
      await expectAccessible(page)
    },
  )

  test('a number that is refused is never acted on, nor is the part of it that was valid', async () => {
    const page = await openAt('preset=custom&workloads=P-256/derive&window=0.01')
    await page.getByLabel('Rounds').pressSequentially('2000')
    await press(page, 'Run the comparison')
    await textOf(messages(page)).toContain(
      'Nothing was run. Rounds is “2000”. Give a whole number from 1 to 1000.',
    )
    for (const [selection, why] of [
      ['rounds=1.5', 'Give a whole number'],
      ['window=1,500', 'Write 1500 or 1.500.'],
      ['window=0x1', 'Give a number from 0.01 to 600.'],
      ['watts=99999', 'Assumed power (W) is “99999”'],
    ]) {
      await follow(page, selection)
      await press(page, 'Run the comparison')
      await textOf(messages(page)).toContain(why)
    }
    expect(page.requested.filter((url) => url.includes('/worker-'))).toEqual([])

    await follow(page, 'view=papers&paper=baldwin')
    const figures = region(page, 'Modelled processors')
    await figures.waitFor()
    await page.getByLabel('Bits', { exact: true }).pressSequentially('5000')
    await figures.waitFor({ state: 'hidden' })
    await follow(page, 'view=papers&paper=keller&digit=200')
    await textOf(region(page, 'Hardware model').getByRole('alert')).toBe(
      'Give a whole number from 1 to 163.',
    )
    await page.getByLabel('Field degree m').fill('233')
    await figures.waitFor()
    await follow(page, 'view=papers&paper=keller&m=9999')
    await textOf(region(page, 'Hardware model').getByRole('alert')).toBe(
      'Give a whole number from 3 to 4096.',
    )
    expect(await figures.count()).toBe(0)
  })
})
