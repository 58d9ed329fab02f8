import { describe, expect, test } from 'vitest'
import { estimate, formatSi } from '../../src/entries/measure.js'
import { livePowercap, twoSockets, writeTree } from '../measure/powercap.js'
import { scratchPath, startCli } from '../support/cli.js'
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

const twoCurves = 'view=energy&preset=custom&workloads=P-256/derive,X25519/derive'
const card = (page, name) => page.getByRole('region', { name, exact: true })
const powerChart = (page) => page.getByRole('img', { name: /^Power over time/ })

/** A battery on mains power. `drain(ms)` makes it lose one percent in every `ms`. */
function scriptedBattery() {
  const battery = Object.assign(new EventTarget(), { level: 0.9, charging: true })
  const change = (event, state) => Object.assign(battery, state).dispatchEvent(new Event(event))
  const lock = Object.assign(new EventTarget(), { release: async () => window.locks-- })
  navigator.getBattery = async () => battery
  navigator.wakeLock.request = async () => ++window.locks && lock
  Object.assign(window, {
    locks: 0,
    plugIn: () => change('chargingchange', { charging: true }),
    unplug: () => change('chargingchange', { charging: false }),
    drain(ms) {
      for (let step = 1; step < 90; step++) {
        setTimeout(() => change('levelchange', { level: (90 - step) / 100 }), step * ms)
      }
    },
  })
}

describe.skipIf(!executablePath)('Energy', () => {
  const demo = useDemo()

  test('a live run gives back the watts of a powercap tree, whatever the server thinks the time is', async () => {
    const { root } = await livePowercap(twoSockets)
    const skew = scratchPath('skew.cjs', 'const { now } = Date; Date.now = () => now() - 1_800_000')
    const { url } = await demo.serve(['--powercap-root', root], {
      nodeOptions: ['--require', skew],
    })
    const page = await demo.open(`${url}#${twoCurves}&rounds=4&window=0.5`)
    expect(page.url()).not.toContain('token')
    await page.reload()
    await textOf(sourceChip(page)).toContain('Measured by RAPL (package)')
    await textOf(card(page, 'Power over time')).toContain('Live. RAPL, with the clocks aligned')

    await runToEnd(page)
    const report = await downloadJson(page)
    expect(report).toMatchObject({ basis: 'measured', scope: 'package', complete: true })
    const watts = report.windows.flatMap((window) => window.watts ?? [])
    expect(watts.length).toBeGreaterThanOrEqual(6)
    expect(Math.abs(estimate(watts).median / 70 - 1)).toBeLessThan(0.03)
    await textOf(card(page, 'Power over time')).toMatch(
      /P-256\/derive[\s\S]*X25519\/derive[\s\S]*idle/,
    )
    expect(await coloursIn(powerChart(page))).toBeGreaterThan(20)
    expect((await download(page, 'PNG')).length).toBeGreaterThan(20_000)
    await expectAccessible(page)

    const stranger = await demo.open(`${new URL(url).origin}/#view=energy`)
    await textOf(card(stranger, 'RAPL, live')).toContain('behind a token')
    await textOf(sourceChip(stranger)).toContain('Modelled')
  })

  test('a companion that dies ends the run with a message, and the next run is modelled', async () => {
    const { root } = await livePowercap(twoSockets)
    const companion = startCli(['--powercap-root', root], { program: 'curvewatt-rapl' })
    const { url, output } = await demo.serve(['--meter', '-'], { input: companion.child.stdout })
    const page = await demo.open(`${url}#${twoCurves}&rounds=1000&window=0.2`)
    await press(page, 'Run the comparison')
    await page.getByRole('button', { name: 'Download JSON' }).waitFor()
    await companion.stop()
    await finished(page)
    await textOf(page.locator('.dock')).toMatch(/meter was lost.*companion ended.*rounds are kept/)
    await eventually(() => output.stderr).toContain('error: The companion ended')
    expect(await downloadJson(page)).toMatchObject({ basis: 'measured', complete: false })

    await page.getByLabel('Rounds').fill('1')
    await runToEnd(page)
    await textOf(sourceChip(page)).toContain('Modelled at 25 W')
  })

  test('the model follows its watts, until a dropped trace is joined to the run', async () => {
    const page = await demo.openAt(`${twoCurves}&rounds=2&window=0.2`)
    await runToEnd(page)
    await page.getByLabel('Assumed power (W)').fill('-4')
    await textOf(card(page, 'The model')).toContain('Give a number from')
    await page.getByLabel('Assumed power (W)').fill('4')
    await textOf(sourceChip(page)).toContain('Modelled at 4 W')
    const modelled = await downloadJson(page)
    const [{ energy, secondsPerOp }] = modelled.results
    expect(energy.grossJoulesPerOp.mean / secondsPerOp.mean).toBeCloseTo(4)

    const draws = { 'P-256/derive': 30, 'X25519/derive': 20 }
    const traceFrom = (clockOffset) => {
      const lines = ['Delta,Time,CPU_ENERGY (J)']
      const [first, last] = [
        Math.floor(modelled.startedAt) - 1000,
        modelled.windows.at(-1).end + 500,
      ]
      for (let [time, joules] = [first, 0]; time < last; time += 10) {
        const window = modelled.windows.find(({ start, end }) => start < time && time <= end)
        joules += (draws[window?.workload] ?? 5) / 100
        lines.push(`10,${time + clockOffset},${joules.toFixed(4)}`)
      }
      return `${lines.join('\n')}\n`
    }
    const expectJoined = async () => {
      await textOf(sourceChip(page)).toContain('Measured by a trace')
      const { results } = await downloadJson(page)
      expect(results.map(({ energy }) => energy.watts.mean)).toEqual([
        expect.closeTo(30),
        expect.closeTo(20),
      ])
    }
    await drop(page, 'power.csv', traceFrom(0))
    await expectJoined()
    const drawn = () => powerChart(page).evaluate((canvas) => canvas.toDataURL())
    const whole = await drawn()
    await page.getByLabel('Show').selectOption('Round 2')
    await eventually(async () => (await drawn()) === whole).toBe(false)
    await expectAccessible(page)

    await drop(page, 'wrong clock.csv', traceFrom(-3_600_000))
    await textOf(card(page, 'A trace file')).toContain('The trace does not cover')
    await textOf(sourceChip(page)).toContain('Modelled at 4 W')
    await page.getByLabel('Run began at (s)').fill('1')
    await expectJoined()

    await drop(page, '<i>notes.txt', 'nothing of use')
    await textOf(card(page, 'A trace file')).toMatch(
      /<i>notes\.txt[\s\S]*No header or row of a known power trace/,
    )
  })

  test('a scripted battery gives its known drain, within the bounds', async () => {
    const page = await demo.openAt('view=energy', { before: scriptedBattery })
    const battery = card(page, 'The battery')
    await textOf(battery).toContain('No discharging battery seen')
    await press(page, 'Start the drain test')
    await textOf(page.locator('.dock')).toContain('No discharging battery seen')

    await page.evaluate('unplug()')
    await textOf(battery).toContain('Discharging, at 90%')
    await page.getByLabel('Capacity (Wh)').fill('0.2')
    await press(page, 'Start the drain test')
    await textOf(battery).toMatch(/0 of 5 steps seen.*being kept awake/)
    await page.evaluate('drain(800)')
    await textOf(battery).toMatch(/[1-4] of 5 steps seen\. About \d+ s left/)
    await finished(page)

    // One percent of 0.2 Wh in 0.8 s is 9 W.
    const [{ energy }] = (await downloadJson(page)).results
    expect(energy.watts.low).toBeLessThan(9)
    expect(energy.watts.high).toBeGreaterThan(9)
    expect(energy.watts.high).toBeLessThan(20)
    await textOf(battery).toContain(`bounds ${formatSi(energy.grossJoulesPerOp.low, 'J')} to`)
    await textOf(battery).toContain('Operations per charge')
    await textOf(sourceChip(page)).toContain('Estimated from the battery')
    expect(await page.evaluate('locks')).toBe(0)
    await expectAccessible(page)
  })

  test('plugging in or hiding the tab voids a drain test', async () => {
    const page = await demo.openAt('view=energy', { before: scriptedBattery })
    for (const [spoil, why] of [
      [() => page.evaluate('plugIn()'), /void: the battery was charging/],
      [() => setHidden(page, true), /void: the tab was hidden/],
    ]) {
      await page.evaluate('unplug()')
      await press(page, 'Start the drain test')
      await textOf(card(page, 'The battery')).toContain('0 of 5 steps seen')
      await spoil()
      await textOf(page.locator('.dock')).toMatch(why)
    }
  })

  test('says so where there is no battery API, unless the server relays a battery', async () => {
    const before = 'delete Navigator.prototype.getBattery'
    const page = await demo.openAt('view=energy', { before })
    await textOf(card(page, 'The battery')).toContain('This browser has no Battery Status API')

    const BAT0 = { type: 'Battery', status: 'Discharging', energy_full: 50e6, energy_now: 40e6 }
    const { url } = await demo.serve(['--power-supply-root', writeTree({ BAT0 })])
    const relayed = await demo.open(`${url}#view=energy`, { before })
    await textOf(card(relayed, 'The battery')).toContain('Discharging, at 80%')
    expect(await relayed.getByLabel('Capacity (Wh)').getAttribute('placeholder')).toBe('50.0')
  })
})
