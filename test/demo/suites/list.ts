import { describe, expect, test } from 'vitest'
import { formatNumber } from '../../../src/entries/measure.js'
import { runCli, scratchPath } from '../../support/cli.js'
import {
  cellsOf,
  download,
  downloadJson,
  downloadWords,
  drop,
  eventually,
  executablePath,
  expectAccessible,
  goTo,
  listed,
  longTest,
  messages,
  openAt,
  press,
  region,
  runToEnd,
  sourceChip,
  textOf,
} from '../browser.js'
import { reportOf, traceOver } from '../made-up.js'

const briefRun = 'preset=custom&workloads=P-256/derive&rounds=2&window=0.01'
const markup = '<img src=x onerror=alert(1)>'
const laptop = reportOf(
  { 'X25519/derive': [1e-4, 1.1e-4], [markup]: [2e-4, 2e-4] },
  { cpu: 'Laptop', watts: 3 },
)
const phone = reportOf({ 'X25519/derive': [4e-4, 4.4e-4] }, { cpu: 'Phone', hour: 5 })

describe.skipIf(!executablePath)('The list of results', () => {
  test('keeps every run and file over a reload, until each is removed', async () => {
    const page = await openAt(briefRun)
    await runToEnd(page)
    const live = await region(page, 'Results').innerText()
    const json = String(await download(page, 'JSON'))
    await page.reload()
    await textOf(region(page, 'Results')).toBe(live)

    await runToEnd(page)
    await drop(page, {
      'cut.json': json.slice(0, 300),
      '<b>laptop.json': laptop,
      'phone.json': phone,
    })
    await textOf(messages(page)).toContain('cut.json: This is not a valid curvewatt report')
    await drop(page, { 'phone.json': phone, 'own.json': json })
    const figuresOf = (text) => text.slice(text.indexOf('P-256/derive'))
    await textOf(region(page, 'Results')).toContain('opened from own.json')
    expect(figuresOf(await region(page, 'Results').innerText())).toBe(figuresOf(live))
    await page.getByLabel('Result', { exact: true }).selectOption('<b>laptop.json')
    await textOf(sourceChip(page)).toContain('Modelled at 3 W')
    await textOf(page.getByRole('rowheader').last()).toBe(markup)
    expect(await downloadWords(page)).toContain(markup)
    expect(await page.locator('main :is(img, b)').count()).toBe(0)

    await goTo(page, 'Results')
    const names = ['own.json', 'phone.json', '<b>laptop.json', 'Pick by hand (2)', 'Pick by hand']
    await listed(page).toEqual(names)
    expect(String(await download(page, 'Pick by hand'))).toBe(json)
    await page.getByLabel('Name').last().fill('First try')
    await press(page, 'Remove phone.json')
    await press(page, 'Undo')
    await press(page, 'Remove own.json')
    const left = [...names.slice(1, -1), 'First try']
    await listed(page).toEqual(left)
    await page.reload()
    await listed(page).toEqual(left)
    await press(page, 'Show First try')
    await textOf(region(page, 'Results').getByRole('heading', { level: 2 })).toBe('First try')
  })

  longTest(
    'sets results side by side with the ratios of the command, and runs a file’s workloads',
    async () => {
      const page = await openAt('view=results&rounds=2&window=0.01')
      await drop(page, { 'phone.json': phone, 'laptop.json': laptop })
      await press(page, 'Run these workloads here')
      await textOf(messages(page)).toContain(
        `Left out, since this page does not have them: ${markup}`,
      )
      await textOf(region(page, 'Side by side')).toMatch(
        /A · laptop\.json: Laptop.*\nB · laptop\.json, run here: .* 2 rounds/,
      )
      const own = await downloadJson(page)
      expect(own.results.map(({ workload }) => workload)).toEqual(['X25519/derive'])

      await goTo(page, 'Results')
      for (const name of ['laptop.json', 'laptop.json, run here', 'phone.json']) {
        await page.getByLabel(`Side by side: ${name}`, { exact: true }).check()
      }
      const paths = [laptop, own].map((report) =>
        scratchPath('report.json', JSON.stringify(report)),
      )
      const [{ seconds }] = JSON.parse((await runCli(['compare', ...paths, '--json'])).stdout).rows
      const row = () => cellsOf(region(page, 'Ratios by workload'), 'X25519/derive')
      await eventually(row).toMatchObject({
        'Time B ÷ A': `${formatNumber(seconds.mean)}×`,
        'Time C ÷ A': expect.stringMatching(/^4\.00×/),
      })
      await textOf(region(page, 'Side by side')).toContain(
        "A's joules are modelled at 3 W, and C's modelled at 25 W",
      )
      expect(await downloadWords(page, 'SVG of these side by side')).toMatch(
        /B is laptop\.json, run here .*A: Laptop.*C: Phone/,
      )
      await page.getByLabel('A is').selectOption('phone.json')
      await eventually(row).toMatchObject({ 'Time B ÷ A': expect.stringMatching(/^0\.250×/) })
      await expectAccessible(page)
    },
  )

  test('a trace finds the result that it overlaps, whichever comes first', async () => {
    const page = await openAt('', { viewport: { width: 360, height: 640 } })
    const card = region(page, 'A trace file')
    const wattsOf = async (name) => {
      await goTo(page, 'Results')
      return JSON.parse(await download(page, name)).results[0].energy.watts?.mean
    }
    await drop(page, { 'laptop.csv': traceOver(laptop, 30) })
    await textOf(card).toMatch(/package: \d+ J, 30\.0 W on average[\s\S]*dram: .* 2\.00 W/)
    await eventually(async () => (await card.boundingBox()).y).toBeLessThan(400)
    await drop(page, { 'laptop.json': laptop })
    await textOf(messages(page)).toContain('Opened laptop.json, with joules from laptop.csv.')
    expect(await cellsOf(region(page, 'Results by workload'), 'X25519/derive')).toMatchObject({
      'Measured energy': expect.stringMatching(/^3\.15 mJ/),
      'dram, apart': expect.stringMatching(/^210 µJ/),
    })
    const label = await sourceChip(page).textContent()
    expect(label).toMatch(/Measured by .+ \(package\)/)
    await drop(page, { 'saved.json': { ...(await downloadJson(page)), startedAt: 0 } })
    await page.setViewportSize({ width: 1280, height: 800 })

    await drop(page, { 'phone.json': phone })
    await drop(page, { 'notes.txt': 'nothing of use', 'second.csv': traceOver(laptop, 40) })
    await textOf(messages(page)).toContain('notes.txt: No header or row of a known power trace')
    await page.reload()
    expect([await wattsOf('laptop.json'), await wattsOf('phone.json')]).toEqual([
      expect.closeTo(30),
      undefined,
    ])
    await press(page, 'Show laptop.json')
    await goTo(page, 'Energy')
    await page.getByLabel('Joules from').selectOption('second.csv')
    expect(await wattsOf('laptop.json')).toBeCloseTo(40)

    await press(page, 'Show phone.json')
    await drop(page, { 'wrong clock.csv': traceOver(phone, 5, -3_600_000) })
    await textOf(card).toContain('It is not joined to phone.json. The trace does not cover')
    await page.getByLabel('Run began at (s)').fill('1')
    await textOf(card).toContain('Joined to phone.json.')
    await expectAccessible(page)
    expect(await wattsOf('phone.json')).toBeCloseTo(5)

    for (const name of ['laptop.csv', 'second.csv']) await press(page, `Remove ${name}`)
    await textOf(messages(page)).toContain('Removed second.csv.')
    expect(await wattsOf('laptop.json')).toBeUndefined()
    await press(page, 'Show saved.json')
    await eventually(() => sourceChip(page).textContent()).toBe(label)
  })
})
