/** What people kept from the released page: its links, and the files that it saved. */

import { once } from 'node:events'
import { createServer } from 'node:http'
import { describe, expect, onTestFinished, test } from 'vitest'
import { formatSi } from '../../../src/entries/measure.js'
import { readPage } from '../../../src/node/demo-files.js'
import {
  cellsOf,
  drop,
  eventually,
  executablePath,
  finished,
  follow,
  goTo,
  longTest,
  open,
  openAt,
  pageFolder,
  press,
  region,
  runToEnd,
  sourceChip,
  textOf,
  timeChart,
} from '../browser.js'
import { storedText } from '../made-up.js'

/** Every key that the released page wrote, as it wrote it, and the controls that each must set. */
const releasedLinks = {
  'preset=post-quantum&effort=publication&rounds=7&window=0.5&theme=dark': {
    preset: 'post-quantum',
    Effort: 'publication',
    Rounds: '7',
    'Window (s)': '0.5',
    theme: 'dark',
  },
  'preset=grid&curve=B-163&inversion=itoh-tsujii&heat=energy': {
    preset: 'grid',
    Curve: 'B-163',
    Inversion: 'itoh-tsujii',
  },
  'preset=custom&workloads=B-163/*/ladder/divider,ML-KEM-768/noble/keygen,P-256/noble/derive': {
    preset: 'custom',
    'B-163/affine-x/ladder/divider': 'ticked',
    'ML-KEM-768/noble/keygen': 'ticked',
    'P-256/noble/derive': 'ticked',
  },
  'view=energy&watts=4.5&drain=K-233/derive&capacity=56&round=2': {
    'Assumed power (W)': '4.5',
    Workload: 'K-233/derive',
    'Capacity (Wh)': '56',
  },
  'view=exchange&scheme=p751&radio=0.0001': {
    'Curve or KEM': 'p751',
    'Radio (µJ per byte)': '0.0001',
  },
  'view=leakage&scalar=0b1+0111': { Scalar: '0b1 0111' },
  'view=papers&paper=baldwin&multipliers=3&accounting=printed&stages=printed&bits=256&weight=100': {
    Multipliers: '3',
    Doublings: 'printed',
    Stages: 'printed',
    Bits: '256',
    'Scalar’s 1 bits': '100',
  },
  'view=papers&paper=keller&digit=16&m=233&mhz=12.5&mw=90': {
    'Digit size': '16',
    'Field degree m': '233',
    'Clock (MHz)': '12.5',
    'Power (mW)': '90',
  },
}

/** The controls that can be seen, by label, and whatever the page complains of. */
function controlsOnPage() {
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility())
  return {
    ...Object.fromEntries(
      all('label[for]').map((label) => [label.textContent, label.control.value]),
    ),
    ...Object.fromEntries(all('.picks :checked').map(({ value }) => [value, 'ticked'])),
    preset: all('.cards :checked')[0]?.value,
    theme: document.documentElement.dataset.theme,
    complaints: all('.problem, .warnings > *').map((element) => element.textContent),
  }
}

describe.skipIf(!executablePath)('Links and released files', () => {
  test('links made by the released page still open, and a wrong one says what is wrong', async () => {
    const page = await openAt('')
    const controls = () => eventually(() => page.evaluate(controlsOnPage))
    for (const [link, expected] of Object.entries(releasedLinks)) {
      await follow(page, link)
      await controls().toMatchObject({ ...expected, complaints: [] })
    }
    await follow(page, 'view=exchange&scheme=p-384')
    await controls().toMatchObject({ 'Curve or KEM': 'P-384', complaints: [] })
    await follow(page, 'view=exchange&scheme=P-999')
    await controls().toMatchObject({
      'Curve or KEM': 'P-256',
      complaints: [expect.stringMatching(/scheme “P-999”.*uses “P-256” instead/)],
    })
  })

  longTest(
    'Back and Forward leave the results, the assumed power and the theme alone',
    async () => {
      const page = await openAt('preset=custom&workloads=X25519/derive&rounds=1&window=0.01')
      await runToEnd(page)
      await goTo(page, 'Energy')
      await page.getByLabel('Assumed power (W)').fill('4')
      await page.getByLabel('Power of this result (W)').fill('7')
      await press(page, 'Switch between light and dark')
      await page.goBack()
      await timeChart(page).waitFor()
      expect(page.url()).toMatch(/theme=dark&watts=4$/)
      await page.goBack()
      await page.goForward()
      await timeChart(page).waitFor()
      await textOf(sourceChip(page)).toContain('Modelled at 7 W')
      expect(await page.locator('html').getAttribute('data-theme')).toBe('dark')
    },
  )

  longTest(
    'a released report of exchanges’ single steps opens, and runs again as it was',
    async () => {
      const json = storedText('files/released-exchanges.json')
      const page = await openAt('rounds=1&window=0.01')
      await drop(page, { 'steps.json': json })
      const { results } = JSON.parse(json)
      const table = region(page, 'Results by workload')
      const ids = results.map(({ workload }) => workload)
      await eventually(() => table.getByRole('rowheader').allTextContents()).toEqual(ids)
      for (const { workload, secondsPerOp } of results) {
        expect((await cellsOf(table, workload)).Time).toContain(formatSi(secondsPerOp.mean, 's'))
      }
      await runToEnd(page, 'Run these workloads here')
      await eventually(() => table.getByRole('rowheader').allTextContents()).toEqual(ids)
      await region(page, 'Side by side').waitFor()

      const released = (name) => storedText(`../released/files/0.1.0/${name}`)
      await drop(page, {
        'trace.csv': released('companion.csv'),
        'report.json': released('modelled.json'),
      })
      await textOf(sourceChip(page)).toContain('Measured by')
      await drop(page, { 'papers.json': released('reproduction.json') })
      await textOf(region(page, 'Claims')).toMatch(/Antão.*opened from papers\.json/s)
    },
  )

  longTest(
    'the static folder works under a sub-path, and says so when its host goes away',
    async () => {
      const files = readPage(pageFolder)
      const host = createServer(({ url }, response) => {
        const file = url.startsWith('/some/where/') && files.get(url.slice('/some/where'.length))
        response.writeHead(file ? 200 : 404, { 'Content-Type': file?.type ?? '' }).end(file?.body)
      }).listen(0, '127.0.0.1')
      const stop = () => host.close().closeAllConnections()
      onTestFinished(stop)
      await once(host, 'listening')
      const selection = 'preset=custom&workloads=P-256/derive&rounds=2&window=0.01'
      const page = await open(`http://127.0.0.1:${host.address().port}/some/where/#${selection}`, {
        tolerate: /Failed to load resource/,
      })
      await press(page, 'Run the comparison')
      await finished(page)
      await textOf(region(page, 'Results')).toContain('2 rounds of 10 ms')
      await sourceChip(page).click()
      await textOf(region(page, 'RAPL, live')).toContain('npx curvewatt demo')

      const main = page.getByRole('main')
      await goTo(page, 'Exchange')
      await textOf(main).toContain('The secrets agree')
      stop()
      await page.getByLabel('Curve').selectOption('P-521')
      await textOf(main).toContain('P-521 could not be loaded')
      expect(await main.innerText()).not.toContain('The secrets agree')
      await goTo(page, 'Lab')
      await textOf(main).toMatch(/^Lab\s+Lab could not be loaded/)
    },
  )
})
