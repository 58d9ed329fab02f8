import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { estimate, formatCount, formatSi } from '../../../src/entries/measure.js'
import { livePowercap, twoSockets, writeTree } from '../../measure/powercap.js'
import { scratchPath, startCli } from '../../support/cli.js'
import { referencePath } from '../../support/optional.js'
import {
  coloursIn,
  downloadJson,
  downloadWords,
  drop,
  eventually,
  executablePath,
  expectAccessible,
  finished,
  goTo,
  listed,
  longTest,
  messages,
  open,
  openAt,
  press,
  region,
  runToEnd,
  serve,
  setHidden,
  sourceChip,
  textOf,
} from '../browser.js'
import { reportOf, scriptedDevice, traceOver } from '../made-up.js'

const oneCurve = 'view=energy&preset=custom&workloads=P-256/derive'
const powerChart = (page) => page.getByRole('img', { name: /^Power over time/ })

describe.skipIf(!executablePath)('Energy', () => {
  longTest(
    'a live run gives back the watts of a powercap tree, whatever the server’s time and however many tabs',
    async () => {
      const { root } = await livePowercap(twoSockets)
      const skew = scratchPath(
        'skew.cjs',
        'const { now } = Date; Date.now = () => now() - 1_800_000',
      )
      const { url } = await serve(['--powercap-root', root], { nodeOptions: ['--require', skew] })
      const page = await open(`${url}#${oneCurve}&rounds=3&window=0.4`)
      expect(page.url()).not.toContain('token')
      await textOf(sourceChip(page)).toContain('Measured by RAPL (package)')
      await textOf(region(page, 'Power over time')).toContain('Live, with the clocks aligned')
      // Tabs that one page opens share its process, which makes them cheap, and its six connections.
      for (let tabs = 1; tabs <= 6; tabs++) {
        const [tab] = await Promise.all([
          page.waitForEvent('popup'),
          page.evaluate((address) => void window.open(address), `${url}#view=results`),
        ])
        await tab.locator('h1').waitFor()
      }

      await runToEnd(page)
      const report = await downloadJson(page)
      expect(report).toMatchObject({
        basis: 'measured',
        scope: 'package',
        meter: 'RAPL',
        complete: true,
      })
      const watts = report.windows.flatMap((window) => window.watts ?? [])
      expect(watts.length).toBeGreaterThanOrEqual(3)
      expect(Math.abs(estimate(watts).median / 70 - 1)).toBeLessThan(0.05)
      expect(await coloursIn(powerChart(page))).toBeGreaterThan(20)
      expect(await downloadWords(page)).toMatch(
        /1 P-256\/derive\s+idle .*measured \(package\) by RAPL/,
      )
      const live = await region(page, 'Power over time').innerText()
      await page.reload()
      await textOf(region(page, 'Power over time')).toBe(live)

      const stranger = await open(`${new URL(url).origin}/#view=energy`)
      await textOf(region(stranger, 'RAPL, live')).toContain('behind a token')
      await textOf(sourceChip(stranger)).toContain('Modelled')
      await drop(stranger, { 'saved.json': report })
      await textOf(sourceChip(stranger)).toContain('Measured by RAPL (package)')
      await textOf(region(stranger, 'Results by workload')).toMatch(/dram, apart\s+psys, apart/)
    },
  )

  longTest('a companion that dies ends the run that it meters, and not a drain test', async () => {
    const { root } = await livePowercap(twoSockets)
    const companion = startCli(['--powercap-root', root], { program: 'curvewatt-rapl' })
    const { url } = await serve(['--meter', '-'], { input: companion.child.stdout })
    const draining = await open(`${url}#view=energy`, { before: scriptedDevice })
    const page = await open(`${url}#${oneCurve}&rounds=1000&window=0.15`)
    await press(page, 'Run the comparison')
    await page.getByRole('button', { name: 'Download JSON' }).waitFor()
    await textOf(region(page, 'The model')).toContain('assume 25 W only if it is lost')
    await textOf(page.locator('#relay-card')).toContain('In use')
    await draining.evaluate('unplug()')
    await press(draining, 'Start the drain test')
    await companion.stop()
    await textOf(messages(draining)).toContain('The meter was lost')
    await textOf(region(draining, 'The battery')).toContain('0 of 5 steps seen')
    await press(draining, 'Cancel')

    await textOf(messages(page)).toMatch(/meter was lost.*companion.*killed[\s\S]*rounds are kept/)
    expect(await downloadJson(page)).toMatchObject({ basis: 'measured', complete: false })
    expect(await page.locator('#relay-card').innerText()).not.toContain('In use')
    await page.getByLabel('Rounds').fill('1')
    await runToEnd(page)
    await textOf(sourceChip(page)).toContain('Modelled at 25 W')
  })

  test('the model’s watts apply to an opened report, and traces show all that they hold', async () => {
    const page = await openAt('')
    const names = Array.from({ length: 12 }, (_, i) => `task ${i}`)
    const report = reportOf(Object.fromEntries(names.map((name) => [name, [1e-3, 1e-3]])), {
      watts: 3,
    })
    await drop(page, { 'saved.json': report })
    await goTo(page, 'Energy')
    await page.getByLabel('Power of this result (W)').fill('4')
    await textOf(sourceChip(page)).toContain('Modelled at 4 W')
    expect((await downloadJson(page)).results[0].energy.grossJoulesPerOp.mean).toBeCloseTo(4e-3, 9)
    await textOf(region(page, 'The model')).toContain('New runs assume 25 W.')

    const swatches = await region(page, 'Power over time')
      .locator('.legend i')
      .evaluateAll((all) => all.map((swatch) => getComputedStyle(swatch).backgroundColor))
    expect(new Set(swatches).size).toBe(12)
    const drawn = () =>
      powerChart(page)
        .locator('canvas')
        .evaluate((canvas) => canvas.toDataURL())
    const whole = await drawn()
    await page.getByLabel('Show').selectOption('Round 2')
    await eventually(async () => (await drawn()) === whole).toBe(false)

    const short = reportOf({ a: [1, 1] }, { hour: 9 })
    await drop(page, { 'appended.csv': traceOver(short, 10) + traceOver(short, 10, 7_205_000) })
    await textOf(region(page, 'Power over time')).toContain(
      'The axis leaves out 2 h 0 min of 1 gap.',
    )
    const system = referencePath('traces/energibridge-mac-system-only.csv')
    if (!system) return
    await drop(page, { 'mac.csv': readFileSync(system, 'utf8') })
    await textOf(region(page, 'A trace file')).toContain('629 J, 25.5 W on average')
  })

  longTest(
    'a scripted battery gives its known drain, on a phone, and the same when reopened',
    async () => {
      const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true }
      const page = await openAt(`${oneCurve}&rounds=1&window=0.01`, {
        before: scriptedDevice,
        ...phone,
      })
      const battery = region(page, 'The battery')
      await press(page, 'Start the drain test')
      await textOf(messages(page)).toContain('No discharging battery seen')

      await page.evaluate('unplug()')
      await textOf(battery).toContain('Discharging, at 90%')
      await page.getByLabel('Capacity (Wh)').pressSequentially('56000')
      await press(page, 'Start the drain test')
      await textOf(messages(page)).toContain('Nothing was run. Capacity (Wh) is “56000”')
      await page.getByLabel('Capacity (Wh)').fill('0.1')
      await press(page, 'Start the drain test')
      await textOf(battery).toMatch(/0 of 5 steps seen.*being kept awake/s)
      await page.evaluate('drain(500)')
      await finished(page)
      expect(await page.evaluate('locks.size')).toBe(0)

      // One percent of 0.1 Wh in 0.5 s is 7.2 W.
      const report = await downloadJson(page)
      const [{ energy }] = report.results
      expect(energy.watts.low).toBeLessThan(7.2)
      expect(energy.watts.high).toBeGreaterThan(7.2)
      expect(energy.watts.high).toBeLessThan(20)
      const [least, mean, most] = ['low', 'mean', 'high'].map((end) =>
        formatCount(100 * energy.operationsPerPercent[end]),
      )
      const tiles = await battery.locator('.stats').innerText()
      expect(tiles).toContain(`Operations per charge\n${mean}\nbounds ${least} to ${most}`)
      await textOf(sourceChip(page)).toContain('Estimated from the battery')
      await expectAccessible(page)

      // 1,000 mAh at 3.85 V is 3.85 Wh, which is 38.5 times as much. No battery gives 100 times that.
      await page.getByLabel('Its unit').selectOption('mAh')
      await page.getByLabel('Capacity in this test (mAh)').fill('100000')
      await textOf(battery.getByRole('alert')).toContain('which no battery gives')
      await page.getByLabel('Capacity in this test (mAh)').fill('1000')
      await textOf(battery).toContain(formatSi(38.5 * energy.grossJoulesPerOp.mean, 'J'))
      await runToEnd(page)
      await drop(page, { 'drain.json': report })
      await textOf(region(page, 'Results')).toContain(tiles)
      await goTo(page, 'Results')
      await listed(page).toEqual(['drain.json', 'Pick by hand', 'Drain test of P-256/derive'])
    },
  )

  longTest(
    'plugging in or hiding the tab voids a drain test, and a run takes its wake lock again',
    async () => {
      const page = await openAt(`${oneCurve}&rounds=1000`, { before: scriptedDevice })
      for (const [spoil, why] of [
        [() => page.evaluate('plugIn()'), /void: the battery was charging/],
        [() => setHidden(page, true), /void: the tab was hidden/],
      ]) {
        await page.evaluate('unplug()')
        await press(page, 'Start the drain test')
        await textOf(region(page, 'The battery')).toContain('0 of 5 steps seen')
        await spoil()
        await textOf(messages(page)).toMatch(why)
      }
      await setHidden(page, false)
      await press(page, 'Run the comparison')
      for (const hidden of [true, false]) {
        await setHidden(page, hidden)
        await eventually(() => page.evaluate('locks.size')).toBe(hidden ? 0 : 1)
      }
    },
  )

  longTest(
    'says so where there is no battery API, unless the server relays a battery',
    async () => {
      const BAT0 = { type: 'Battery', status: 'Discharging', energy_full: 50e6, energy_now: 40e6 }
      const { url } = await serve(['--power-supply-root', writeTree({ BAT0 })])
      const page = await open(`${new URL(url).origin}/#view=energy`, {
        before: 'delete Navigator.prototype.getBattery',
      })
      await textOf(region(page, 'The battery')).toContain('This browser has no Battery Status API')
      await page.goto(`${url}#view=energy`)
      await textOf(region(page, 'The battery')).toContain('Discharging, at 80%')
      expect(await page.getByLabel('Capacity (Wh)').getAttribute('placeholder')).toBe('50.0')
    },
  )
})
