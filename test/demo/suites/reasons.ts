/** The page gives one figure and the right reason, and the visitor keeps their place. */

import { parse } from 'csv-parse/sync'
import { describe, expect, test } from 'vitest'
import { runCli, scratchPath } from '../../support/cli.js'
import {
  cellsOf,
  download,
  drop,
  eventually,
  executablePath,
  focused,
  follow,
  goTo,
  longTest,
  messages,
  openAt,
  press,
  region,
  runToEnd,
  textOf,
} from '../browser.js'
import { exchangeBytes, exchangesAt, reportOf, traceOver } from '../made-up.js'

describe.skipIf(!executablePath)('One figure, the right reason, and the way', () => {
  test('the card, Side by side, the CSV and the command give one total and the same doubts', async () => {
    const page = await openAt('')
    const noisy = reportOf(
      { 'X25519/exchange': [0.5e-4, 2.5e-4], 'ML-KEM-768/exchange': [4e-4, 2e-4] },
      { watts: 10, details: exchangeBytes },
    )
    await drop(page, { 'noisy.json': noisy })
    const spans = page.locator('.winners li')
    await eventually(() => spans.allTextContents()).toEqual([
      expect.stringMatching(
        /^Below .*, X25519 has the lowest mean, but is too close to call against ML-KEM-768/,
      ),
      expect.stringMatching(/^From .*, X25519 costs least/),
    ])
    const [doubt] = /Too noisy to use: .*/.exec(await region(page, 'Results').innerText())
    const files = { 'noisy.json': await download(page, 'JSON') }

    // At 10 W and 2 µJ a byte the KEM computes for 1 mJ, and sends 2,064 bytes for 4.128 mJ.
    await drop(page, { 'steady.json': exchangesAt(1) })
    const id = 'ML-KEM-768/exchange'
    await eventually(() => cellsOf(region(page, 'Results by workload'), id)).toMatchObject({
      Total: '5.13 mJ',
    })
    await textOf(page.locator('.stat').first()).toContain('3.13 mJ modelled, with sending')
    const csv = await download(page, 'CSV')
    const row = parse(csv, { columns: true }).find(({ workload }) => workload === id)
    expect(Number(row.total_joules_per_op)).toBeCloseTo(5.128e-3, 9)
    files['steady.json'] = await download(page, 'JSON')
    const paths = ['steady.json', 'noisy.json'].map((name) => scratchPath(name, files[name]))
    const [told, compared] = await Promise.all([
      runCli(['report', paths[0], '--format', 'csv']),
      runCli(['compare', ...paths, '--json']),
    ])
    expect(told.stdout).toBe(String(csv))

    await goTo(page, 'Results')
    for (const name of ['steady', 'noisy']) await page.getByLabel(`Side by side: ${name}`).check()
    const { rows, warnings } = JSON.parse(compared.stdout)
    await eventually(() => cellsOf(region(page, 'Ratios by workload'), id)).toMatchObject({
      'Energy A': '5.13 mJ',
      'Energy B': '7.13 mJ',
      'Energy B ÷ A': `${rows[1].joules.mean.toPrecision(3)}×`,
    })
    const beside = region(page, 'Side by side')
    const energy = beside.getByRole('img', { name: /energy per whole exchange/i })
    expect(await energy.getAttribute('aria-label')).toMatch(/5\.13 mJ.*7\.13 mJ/)
    await textOf(beside).toContain(`B: ${doubt}`)
    expect(warnings.join()).toContain(doubt)
  })

  longTest(
    'a file that is no trace, and a trace that joins nothing, get their own reasons',
    async () => {
      const page = await openAt('')
      const [early, late] = [1, 5].map((hour) => reportOf({ a: [1, 1, 1, 1] }, { hour }))
      await drop(page, { 'early.json': early, 'late.json': late })
      const files = [
        { name: 'own.csv', mimeType: 'text/csv', buffer: await download(page, 'CSV') },
        { name: 'own.png', mimeType: 'image/png', buffer: await download(page, 'PNG') },
      ]
      await page.getByLabel('Open a report').setInputFiles(files)
      await textOf(messages(page)).toMatch(
        /own\.csv: .*CSV.*JSON[\s\S]*own\.png: .*not a text file/,
      )
      expect(await page.getByLabel('Result', { exact: true }).getByRole('option').count()).toBe(2)

      const wide = Buffer.from(`\ufeff${JSON.stringify(late)}`, 'utf16le')
      const saved = { name: 'wide.json', mimeType: 'application/json', buffer: wide }
      await page.getByLabel('Open a report').setInputFiles(saved)
      await textOf(messages(page)).toContain('Opened wide.json.')

      const card = region(page, 'A trace file')
      await drop(page, {
        'half.csv': traceOver({ ...early, windows: early.windows.slice(0, 1) }, 9),
      })
      await textOf(card).toContain('It is not joined to early.json. The trace does not cover')

      const block = 'Avg_MHz\tBusy%\tPkgWatt\n100\t3.00\t12.00\n'
      await drop(page, { 'turbostat.txt': block.repeat(4) })
      await textOf(card).toContain('The file has no clock')
      expect(await card.innerText()).not.toContain('--interval')
      await page.getByLabel('Interval (s)').fill('5')
      await textOf(card).toContain('240 J')
    },
  )

  longTest('a table says how it was understood, and asks what it leaves open', async () => {
    const page = await openAt('')
    const rows = [1, 2, 3, 4, 5].map((second) => `01/02/2026 10:00:0${second},7000,9000`)
    await drop(page, { 'open.csv': `Time,Left power,Right power\n${rows.join('\n')}\n` })
    const card = region(page, 'A trace file')
    await page.getByLabel('Column of power').selectOption('Right power')
    await page.getByLabel('Unit of the column').selectOption('mW')
    await page.getByLabel('Order of dates').selectOption('day-first')
    await textOf(card).toMatch(/9\.00 W on average[\s\S]*Read as: .*Right power.* mW/)
    await page.reload()
    await page.getByLabel('Column of power').selectOption('Left power')
    await textOf(card).toContain('7.00 W on average')
  })

  longTest('a refusal names a field of the view, and replaces the last refusal', async () => {
    const page = await openAt('view=papers&watts=0')
    for (const typed of ['-1', 'lots']) {
      await page.getByLabel('Assumed power (W)').fill(typed)
      await press(page, 'Run this paper')
      await textOf(messages(page)).toMatch(
        new RegExp(`^Nothing was run[^\\n]*“${typed}”.*\\s+Dismiss$`),
      )
    }
  })

  longTest('Side by side is within reach, and neither Close nor Back loses the place', async () => {
    const page = await openAt('')
    const names = Array.from({ length: 12 }, (_, hour) => `${hour}.json`)
    await drop(page, Object.fromEntries(names.map((name, hour) => [name, exchangesAt(hour)])))
    await goTo(page, 'Results')
    await page.getByLabel('Side by side: 11.json').check()
    const box = page.getByLabel('Side by side: 10.json')
    const { y } = await box.boundingBox()
    await box.check()
    const card = region(page, 'Side by side')
    await card.waitFor()
    expect((await box.boundingBox()).y).toBeCloseTo(y, -1)
    await press(page, 'See them')
    await eventually(async () => (await card.boundingBox()).y).toBeGreaterThan(0)
    await press(page, 'Close')
    await card.waitFor({ state: 'hidden' })
    expect(await page.evaluate('document.activeElement.ariaLabel')).toBe('All results')

    await press(page, 'Show 3.json')
    await textOf(region(page, 'Results')).toContain('3.json')
    await page.goBack()
    await region(page, 'All results').waitFor()
  })

  longTest(
    'on a phone the Run button stays in sight, and heat maps are named by curve',
    async () => {
      const viewport = { width: 360, height: 640 }
      const page = await openAt('preset=grid&curve=P-192&rounds=1&window=0.01', { viewport })
      await runToEnd(page)
      await textOf(region(page, 'Results')).toMatch(
        /^Coordinates × algorithms on P-192, with safegcd/,
      )
      expect(await focused(page)).toBe('Run the comparison')
      const header = await page.getByRole('banner').boundingBox()
      const button = await page.getByRole('button', { name: 'Run the comparison' }).boundingBox()
      expect(button.y).toBeGreaterThanOrEqual(header.height)
      expect(button.y).toBeLessThan(200)

      await follow(page, 'view=papers')
      const title = page.locator('.claims tbody th').first()
      expect(await title.evaluate((cell) => getComputedStyle(cell).boxShadow)).toBe('none')
    },
  )
})
