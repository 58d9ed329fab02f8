import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { parse } from 'csv-parse/sync'
import { describe, expect, onTestFinished, test } from 'vitest'
import { formatSi, readReport, total } from '../../src/entries/measure.js'
import labP256 from '../../src/generated/wasm/lab/p256.js'
import p256 from '../../src/generated/wasm/p256.js'
import p503 from '../../src/generated/wasm/sidh/p503.js'
import { readPage } from '../../src/node/demo-files.js'
import { runCli } from '../support/cli.js'
import {
  coloursIn,
  download,
  downloadJson,
  drop,
  eventually,
  executablePath,
  expectAccessible,
  finished,
  press,
  runToEnd,
  setHidden,
  sourceChip,
  textOf,
  useDemo,
} from './browser.js'

const modules = { p256, 'lab/p256': labP256, 'sidh/p503': p503 }
const brief = 'rounds=2&window=0.01'
const oneCurve = 'preset=custom&workloads=P-256/derive'
const results = (page) => page.getByRole('region', { name: 'Results', exact: true })
const timeChart = (page) => page.getByRole('img', { name: /^Time per/ })

describe.skipIf(!executablePath)('Compare', () => {
  const demo = useDemo()

  /** Whether the page or its worker has fetched this WebAssembly module. */
  function hasFetched(page, module) {
    const scripts = page.requested
      .map((url) => new URL(url).pathname)
      .filter((path) => path.endsWith('.js'))
    return scripts.some((path) =>
      readFileSync(join(demo.folder(), path), 'utf8').includes(modules[module]),
    )
  }

  test('one click draws a chart, which sharpens until Cancel keeps the finished rounds', async () => {
    const page = await demo.openAt('rounds=1000')
    expect(await page.evaluate('crossOriginIsolated')).toBe(true)
    await expectAccessible(page)
    await press(page, 'Run the comparison')
    await timeChart(page).waitFor()
    expect(page.workers()).toHaveLength(1)
    await textOf(results(page)).toMatch(/\b([2-9]|\d\d+) of 1000 rounds/)
    await press(page, 'Cancel')
    await textOf(page.getByRole('alert')).toContain('Cancelled. The finished rounds are kept.')
    await eventually(() => page.workers()).toEqual([])

    const report = readReport(await download(page, 'JSON'))
    expect(report).toMatchObject({ complete: false, basis: 'modelled' })
    const [ours, native, noble] = report.results
    expect([ours, native, noble].map(({ workload }) => workload)).toEqual([
      'P-256/derive',
      'P-256/webcrypto/derive',
      'P-256/noble/derive',
    ])
    const time = formatSi(ours.secondsPerOp.mean, 's')
    expect(await timeChart(page).getAttribute('aria-label')).toContain(`P-256 · curvewatt, ${time}`)
    expect(await coloursIn(timeChart(page))).toBeGreaterThan(20)
    await textOf(page.getByRole('row', { name: /^P-256\/derive/ })).toContain(
      '65 uncompressed, 33 compressed',
    )
    await textOf(results(page)).toContain('P-256, against WebCrypto')

    const rows = parse(await download(page, 'CSV'), { columns: true })
    expect(rows.map((row) => Number(row.seconds_per_op))).toEqual(
      report.results.map((r) => r.secondsPerOp.mean),
    )
    const png = await download(page, 'PNG')
    expect(png.subarray(1, 4).toString()).toBe('PNG')
    expect(png.length).toBeGreaterThan(30_000)

    expect(['p256', 'lab/p256', 'sidh/p503'].map((module) => hasFetched(page, module))).toEqual([
      true,
      false,
      false,
    ])
    await expectAccessible(page)
  })

  test('sets whole exchanges of ECDH, SIDH and ML-KEM side by side', async () => {
    const page = await demo.openAt(brief)
    await page.getByRole('radio', { name: 'ECDH against SIDH' }).check()
    await runToEnd(page)
    const steps = ['alice/keygen', 'bob/keygen', 'alice/derive', 'bob/derive'].map(
      (step) => `p503/${step}`,
    )
    const whole = formatSi(total(await downloadJson(page), steps).mean, 's')
    const described = await timeChart(page).getAttribute('aria-label')
    expect(described).toContain(`SIDH p503 (broken in 2022), ${whole}`)
    expect(described).toContain('ML-KEM-768 (plain JavaScript)')
    await textOf(results(page)).toContain('log scale')
    await textOf(results(page)).toContain('1,088 ciphertext')
    expect(['sidh/p503', 'lab/p256'].map((module) => hasFetched(page, module))).toEqual([
      true,
      false,
    ])
  })

  test('draws coordinates against algorithms as a heat map', async () => {
    const page = await demo.openAt(`preset=grid&${brief}`)
    await page.getByLabel('Curve', { exact: true }).selectOption('P-192')
    await runToEnd(page)
    const report = await downloadJson(page)
    const naf = report.results.find(({ workload }) => workload === 'P-192/jacobian/naf/safegcd')
    const map = page.getByRole('region', { name: 'Heat map' })
    const cells = map.getByRole('row', { name: /^jacobian / }).getByRole('cell')
    await textOf(cells.nth(2)).toContain(formatSi(naf.secondsPerOp.mean, 's'))
    await textOf(cells.last()).toBe('none')
    await page.getByRole('radio', { name: 'Energy' }).check()
    await textOf(cells.nth(2)).toContain(formatSi(25 * naf.secondsPerOp.mean, 'J'))
    await textOf(page.getByRole('row', { name: naf.workload })).toMatch(/\d mul, [\d,]+ sqr, 1 inv/)
    expect(hasFetched(page, 'lab/p256')).toBe(true)
    await expectAccessible(page)
  })

  test('works by keyboard alone, and keeps the selection in the address', async () => {
    const page = await demo.openAt(
      'preset=grid&workloads=no-such-thing&rounds=1000&effort=nonsense',
    )
    const focused = () =>
      page.evaluate('document.activeElement.textContent || document.activeElement.value')
    const tabTo = async (wanted) => {
      for (let tabs = 0; tabs < 30 && (await focused()) !== wanted; tabs++)
        await page.keyboard.press('Tab')
      expect(await focused()).toBe(wanted)
    }
    await tabTo('grid')
    await page.keyboard.press('ArrowRight')
    await textOf(page.getByRole('main')).toContain('No workload matches no-such-thing.')
    await page.keyboard.press('Tab')
    await page.keyboard.type('b-163 derive-coll')
    await tabTo('B-163/derive-collapsed')
    await page.keyboard.press('Space')
    await tabTo('Run the comparison')
    await page.keyboard.press('Enter')
    await eventually(focused).toBe('Cancel')
    await timeChart(page).waitFor()
    await page.keyboard.press('Escape')
    await eventually(focused).toBe('Run the comparison')
    await expectAccessible(page)

    expect(page.url()).toContain('preset=custom&workloads=B-163/derive-collapsed')
    await page.reload()
    await textOf(page.getByRole('main')).toContain('Picked: B-163/derive-collapsed')
    expect(await page.getByLabel('Rounds').inputValue()).toBe('1000')
  })

  test('drops the windows during which the tab was hidden', async () => {
    const page = await demo.openAt(`${oneCurve}&rounds=1000&window=0.05`)
    await press(page, 'Run the comparison')
    await timeChart(page).waitFor()
    const hiddenAt = await setHidden(page, true)
    await textOf(results(page)).toMatch(/([3-9]|\d\d) of \d+ windows dropped: the tab was hidden/)
    const shownAt = await setHidden(page, false)
    await eventually(async () => (await downloadJson(page)).windows.at(-1).start).toBeGreaterThan(
      shownAt + 5,
    )
    await press(page, 'Cancel')
    const {
      windows,
      results: [result],
    } = await downloadJson(page)
    const during = windows.filter(({ start, end }) => end > hiddenAt && start < shownAt - 50)
    expect(during.length).toBeGreaterThan(0)
    expect(during.filter(({ dropped }) => !dropped)).toEqual([])
    expect([windows[0].dropped, windows.at(-1).dropped]).toEqual([undefined, undefined])
    expect(result.rounds).toBe(windows.filter(({ dropped }) => !dropped).length)
  })

  test("opens the command's report, shows its text as text, and sets a run beside it", async () => {
    const args = [
      'P-256/derive',
      'X25519/derive',
      '--meter',
      'model',
      '--watts',
      '3',
      '--rounds',
      '2',
      '--json',
    ]
    const markup = '<img src=x onerror=alert(1)>'
    const json = (await runCli(['bench', ...args])).stdout.replaceAll('X25519/derive', markup)
    const savedTime = formatSi(JSON.parse(json).results[0].secondsPerOp.mean, 's')
    const page = await demo.openAt(`${oneCurve}&${brief}`)
    const choose = (name, text) =>
      page
        .getByLabel('Open a report')
        .setInputFiles({ name, mimeType: 'application/json', buffer: Buffer.from(text) })

    await choose('<b>laptop.json', json)
    await textOf(results(page)).toContain('<b>laptop.json is open')
    await textOf(page.getByRole('rowheader').last()).toBe(markup)
    await textOf(sourceChip(page)).toContain('Modelled at 3 W')
    await runToEnd(page)
    expect(await timeChart(page).getAttribute('aria-label')).toContain(
      `P-256/derive (saved), ${savedTime}`,
    )
    await textOf(results(page)).toContain('Modelled at 25 W; saved: Modelled at 3 W')
    expect(await page.locator('main :is(img, b)').count()).toBe(0)

    await choose('cut.json', json.slice(0, 300))
    await textOf(page.getByRole('alert')).toContain(
      'cut.json: This is not a valid curvewatt report',
    )
    await textOf(results(page)).toContain('<b>laptop.json is set beside this run')
    await expectAccessible(page)

    await drop(page, 'own.json', String(await download(page, 'JSON')))
    await textOf(results(page)).toContain('own.json is set beside this run')
  })

  test('the static folder works under a sub-path, with no isolation', async () => {
    const files = readPage(demo.folder())
    const host = createServer(({ url }, response) => {
      const file = url.startsWith('/some/where/') && files.get(url.slice('/some/where'.length))
      response.writeHead(file ? 200 : 404, { 'Content-Type': file?.type ?? '' }).end(file?.body)
    }).listen(0, '127.0.0.1')
    onTestFinished(() => host.close().closeAllConnections())
    await once(host, 'listening')
    const page = await demo.open(
      `http://127.0.0.1:${host.address().port}/some/where/#${oneCurve}&${brief}`,
    )
    await press(page, 'Run the comparison')
    await finished(page)
    await textOf(results(page)).toContain('2 rounds of 10 ms')
    await sourceChip(page).click()
    await textOf(page.getByRole('region', { name: 'RAPL, live' })).toContain('npx curvewatt demo')
  })
})
