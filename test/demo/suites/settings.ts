/** A setting belongs to one thing, and a bad one withholds only the figure that needs it. */

import { describe, expect, test } from 'vitest'
import { formatSi } from '../../../src/entries/measure.js'
import {
  cellsOf,
  download,
  downloadJson,
  drop,
  eventually,
  executablePath,
  finished,
  goTo,
  longTest,
  messages,
  openAt,
  press,
  region,
  runToEnd,
  sourceChip,
  textOf,
} from '../browser.js'
import { exchangesAt, reportOf, scriptedDevice, traceOver } from '../made-up.js'

const rowOf = (page, id) => eventually(() => cellsOf(region(page, 'Results by workload'), id))

async function wattsOf(page, name) {
  await goTo(page, 'Results')
  return JSON.parse(await download(page, name)).results[0].energy.watts?.mean
}

describe.skipIf(!executablePath)('Settings', () => {
  test('a result’s watts and radio are apart from those of other results and of new runs', async () => {
    const page = await openAt('preset=custom&workloads=X25519/exchange&rounds=1&window=0.01')
    await drop(page, { 'other.json': exchangesAt(1) })
    // The first report waits for the worker, so these are typed before there is a result.
    const held = []
    await page.context().route(/worker/, (route) => held.push(route))
    await press(page, 'Run the comparison')
    await page.getByLabel('Assumed power (W)').fill('4')
    await page.getByLabel('Next run’s radio').fill('3')
    await eventually(() => held.length).toBe(1)
    await held[0].continue()
    await finished(page)
    const stated = async () => {
      const { watts, radioJoulesPerByte } = (await downloadJson(page)).settings
      return [watts, radioJoulesPerByte]
    }
    expect(await stated()).toEqual([4, 3e-6])

    await page.getByLabel('Assumed power (W)').fill('5')
    await page.getByLabel('Next run’s radio').fill('6')
    expect(await stated()).toEqual([4, 3e-6])
    await page.getByLabel('Power of this result (W)').fill('8')
    await page.getByLabel('Radio (µJ per byte)').fill('9')
    expect(await stated()).toEqual([8, 9e-6])
    expect(page.url()).toMatch(/watts=5&radio=6$/)
    await page.getByLabel('Result', { exact: true }).selectOption('other.json')
    expect(await stated()).toEqual([10, 2e-6])

    await page.getByLabel('Radio (µJ per byte)').fill('much')
    await rowOf(page, 'X25519/exchange').toMatchObject({
      'Modelled energy': '3.00 mJ',
      Total: 'withheld',
    })
    await page.getByLabel('Power of this result (W)').fill('400000')
    await rowOf(page, 'X25519/exchange').toMatchObject({
      Time: expect.stringMatching(/^300 µs/),
      'Modelled energy': 'withheld',
    })
    await textOf(region(page, 'Results')).toContain('The joules are withheld. Power of this result')
    for (const format of ['CSV', 'SVG', 'LaTeX']) {
      expect(String(await download(page, format)), format).not.toMatch(
        /0\.00(1,|29|3128|5128)|(3\.00|3\.13|1\.00|5\.13) mJ/,
      )
    }
  })

  longTest(
    'an offset belongs to one trace and one run, and measured joules stay unless asked',
    async () => {
      const page = await openAt('')
      const [first, second] = [1, 2].map((hour) => reportOf({ a: [1, 1] }, { hour }))
      const rows = Array.from({ length: 400 }, (_, i) => `${i / 20},${i <= 200 ? 6 : 12}`)
      await drop(page, { 'first.json': first, 'second.json': second })
      await drop(page, { 'plug.csv': `Time (s),Power (W)\n${rows.join('\n')}\n` })
      const card = region(page, 'A trace file')
      await page.getByLabel('Run began at (s)').pressSequentially('12')
      await textOf(card).toContain('Joined to second.json.')
      await page.getByLabel('Join it to').selectOption('first.json')
      await eventually(() => page.getByLabel('Run began at (s)').inputValue()).toBe('')
      await page.getByLabel('Run began at (s)').fill('1')
      await textOf(card).toContain('Joined to second.json and first.json.')
      const measured = await downloadJson(page)
      await page.reload()
      expect(await wattsOf(page, 'first.json')).toBeCloseTo(6)
      expect(await wattsOf(page, 'second.json')).toBeCloseTo(12)

      await press(page, 'Remove first.json')
      await drop(page, { 'measured.json': measured })
      await drop(page, { 'late.csv': traceOver(first, 30) })
      await textOf(messages(page)).toContain('It covers measured.json, which keeps its joules')
      expect(await wattsOf(page, 'measured.json')).toBeCloseTo(6)
      await press(page, 'Show late.csv')
      await press(page, 'Use this trace')
      expect(await wattsOf(page, 'measured.json')).toBeCloseTo(30)
    },
  )

  longTest(
    'an older trace that becomes readable does not take over from the one in use',
    async () => {
      const page = await openAt('')
      const report = reportOf({ a: [1, 1] })
      const rows = Array.from({ length: 120 }, (_, i) => {
        return `${new Date(report.startedAt - 1000 + 50 * i).toISOString()},7,9`
      })
      await drop(page, { 'two.csv': `Time,Left (W),Right (W)\n${rows.join('\n')}\n` })
      await drop(page, { 'run.json': report, 'meter.csv': traceOver(report, 30) })
      await goTo(page, 'Results')
      await press(page, 'Show two.csv')
      await page.getByLabel('Column of power').selectOption('Right (W)')
      await textOf(region(page, 'A trace file')).toContain(
        'It covers run.json, which has other joules',
      )
      expect(await wattsOf(page, 'run.json')).toBeCloseTo(30)
    },
  )

  longTest(
    'a drain test outlives a wrong capacity, and a new test’s capacity is its own',
    async () => {
      const page = await openAt('view=energy&drain=X25519/derive', { before: scriptedDevice })
      const battery = region(page, 'The battery')
      await page.evaluate('unplug()')
      await page.getByLabel('Capacity (Wh)').fill('650')
      await press(page, 'Start the drain test')
      await textOf(battery).toContain('0 of 5 steps seen')
      // A thousandth of 560 Wh in 0.5 s would be 4 kW, and of 1 Wh is 7.2 W.
      await page.getByLabel('Capacity (Wh)').fill('560')
      await page.evaluate('drain(500, 0.001)')
      await finished(page)
      expect(await messages(page).innerText()).toBe('')
      await textOf(battery.getByRole('alert')).toContain('which no battery gives')
      await textOf(battery).toMatch(/Unknown[\s\S]*Operations per charge\n\d/)
      expect(await page.getByRole('main').innerText()).not.toContain('Quieten the machine')

      const own = page.getByLabel('Capacity in this test (Wh)')
      expect(await own.inputValue()).toBe('560')
      await own.fill('1')
      const saved = await downloadJson(page)
      const { watts, grossJoulesPerOp } = saved.results[0].energy
      expect(saved.warnings.join()).not.toContain('has no joules')
      expect([watts.low < 7.2, watts.high > 7.2]).toEqual([true, true])
      expect(await page.getByLabel('Capacity (Wh)').inputValue()).toBe('560')

      await drop(page, { 'their phone.json': saved })
      await goTo(page, 'Energy')
      await page.getByLabel('Capacity (Wh)').fill('0.4')
      expect((await downloadJson(page)).results).toEqual(saved.results)
      await textOf(battery).toContain(formatSi(grossJoulesPerOp.mean, 'J'))
      await textOf(sourceChip(page)).toContain('Estimated from the battery')
    },
  )

  longTest('repeating a saved result leaves the ticks alone, and keeps its own pair', async () => {
    const page = await openAt('rounds=1&window=0.01')
    await drop(page, {
      'a.json': exchangesAt(1),
      'b.json': exchangesAt(2),
      'c.json': exchangesAt(3),
    })
    await goTo(page, 'Results')
    for (const name of ['a.json', 'b.json']) await page.getByLabel(`Side by side: ${name}`).check()
    await press(page, 'Show c.json')
    await runToEnd(page, 'Run these workloads here')
    await textOf(region(page, 'Side by side')).toMatch(/A · c\.json: .*\nB · c\.json, run here: /)
    await page.getByLabel('A is').selectOption('c.json, run here')
    await textOf(region(page, 'Side by side')).toContain('A · c.json, run here: ')
    await press(page, 'Close')
    await region(page, 'Side by side').waitFor({ state: 'hidden' })
    expect(await page.evaluate('document.activeElement.tagName')).not.toBe('BODY')
    await goTo(page, 'Results')
    await textOf(region(page, 'Side by side')).toMatch(/A · a\.json: .*\nB · b\.json: /)
  })
})
