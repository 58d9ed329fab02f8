/** Storage is the one truth: two tabs, sudden reloads, removals, and what version 0.2 stored. */

import { describe, expect, test } from 'vitest'
import { costOf, formatSi, readReport } from '../../../src/entries/measure.js'
import {
  anotherTab,
  cellsOf,
  download,
  drop,
  eventually,
  executablePath,
  expectAccessible,
  follow,
  goTo,
  listed,
  longTest,
  messages,
  openAt,
  press,
  region,
  runToEnd,
  textOf,
} from '../browser.js'
import { exchangesAt, reportOf, storedText, traceOver } from '../made-up.js'

const briefRun = 'preset=custom&workloads=P-256/derive&rounds=2&window=0.01'
const three = { 'c.json': exchangesAt(3), 'b.json': exchangesAt(2), 'a.json': exchangesAt(1) }
const nameFields = (page) => page.getByLabel('Name', { exact: true })

async function openWith(files) {
  const page = await openAt('')
  await drop(page, files)
  await goTo(page, 'Results')
  await listed(page).toEqual(Object.keys(files).reverse())
  return page
}

/** Makes the page's writes wait, as a slow disk does, until the returned function is called. */
async function holdStorage(page) {
  const hold = await page.evaluateHandle(async () => {
    const opening = indexedDB.open('curvewatt')
    await new Promise((resolve) => opening.addEventListener('success', resolve))
    const store = opening.result.transaction('entries', 'readwrite').objectStore('entries')
    const state = { held: true }
    const keepBusy = () => state.held && store.count().addEventListener('success', keepBusy)
    keepBusy()
    return state
  })
  return () => hold.evaluate((state) => Object.assign(state, { held: false }))
}

/** Puts `[key, value]` records, one on each line, into the page's database. With none, gives its keys. */
const fillStorage = (page, lines = []) =>
  page.evaluate(async (given) => {
    const opening = indexedDB.open('curvewatt')
    await new Promise((resolve) => opening.addEventListener('success', resolve))
    const store = opening.result.transaction('entries', 'readwrite').objectStore('entries')
    const withBytes = (_, value) => (value?.utf8 ? new TextEncoder().encode(value.utf8) : value)
    for (const [key, value] of given.map((line) => JSON.parse(line, withBytes))) {
      store.put(value, key)
    }
    const keys = store.getAllKeys()
    await new Promise((resolve) => store.transaction.addEventListener('complete', resolve))
    return keys.result
  }, lines)

/** Acts and reloads in one go, which is sooner than any hand could. */
async function actAndReload(page, locator, typed = undefined) {
  const reloaded = page.waitForEvent('load')
  await locator.evaluate((element, value) => {
    if (value === undefined) element.click()
    else Object.assign(element, { value }).dispatchEvent(new Event('input'))
    location.reload()
  }, typed)
  await reloaded
}

describe.skipIf(!executablePath)('Storage', () => {
  test('two tabs hear of each change, and neither undoes the other’s', async () => {
    const page = await openWith(three)
    const other = await anotherTab(page, 'view=results')
    await listed(other).toEqual(['a.json', 'b.json', 'c.json'])

    // While storage is held, neither tab can have heard of what the other did.
    const release = await holdStorage(page)
    await nameFields(page).first().fill('Laptop')
    await nameFields(page).nth(1).fill('Phone')
    for (const name of ['a.json', 'b.json']) await other.getByLabel(`Side by side: ${name}`).check()
    await listed(page).toEqual(['Laptop', 'Phone', 'c.json'])
    expect(await region(other, 'Side by side').count()).toBe(0)
    expect(await page.getByRole('button', { name: 'Show Laptop' }).count()).toBe(0)
    await release()
    for (const tab of [page, other]) {
      await textOf(region(tab, 'Side by side')).toMatch(/A · Laptop: .*\nB · Phone: /)
    }

    await press(page, 'Show Phone')
    await page.getByLabel('Radio (µJ per byte)').fill('7')
    await textOf(region(other, 'Side by side')).toContain("and B's 7.00 µJ a byte")
    await press(other, 'Remove c.json')
    await drop(other, { 'd.json': exchangesAt(4) })
    const offered = page.getByLabel('Result', { exact: true }).getByRole('option')
    await eventually(() => offered.allTextContents()).toEqual(['d.json', 'Laptop', 'Phone'])
    await textOf(region(page, 'Results').getByRole('heading', { level: 2 })).toBe('Phone')
  })

  test('a double click removes one result, and every removal can be undone', async () => {
    const page = await openWith(three)
    const box = await page.getByRole('button', { name: 'Remove a.json' }).boundingBox()
    await page.mouse.move(box.x + 10, box.y + 10)
    for (const clickCount of [1, 2]) {
      await page.mouse.down({ clickCount })
      await page.mouse.up({ clickCount })
      await listed(page).toEqual(['b.json', 'c.json'])
    }
    await press(page, 'Remove c.json')
    await textOf(messages(page)).toMatch(/Removed a\.json\.\s+Undo\s+Dismiss\s+Removed c\.json\./)
    await actAndReload(page, page.getByRole('button', { name: 'Undo' }).first())
    await listed(page).toEqual(['a.json', 'b.json'])

    await actAndReload(page, nameFields(page).first(), 'Renamed')
    await page.getByText('Removed: 1 result').click()
    await expectAccessible(page)
    await actAndReload(page, page.getByRole('button', { name: 'Restore c.json' }))
    await listed(page).toEqual(['Renamed', 'b.json', 'c.json'])
  })

  test('what version 0.2 stored opens whole, with the figures that it showed', async () => {
    // Both files were recorded from that version's page, after real runs in Chromium.
    const shown = JSON.parse(storedText('files/released-figures.json'))
    const page = await openAt('view=results')
    await fillStorage(page, storedText('files/released-storage.jsonl').trim().split('\n'))
    await page.reload()
    await listed(page).toEqual(shown.map(({ name }) => name))
    await textOf(region(page, 'Side by side')).toMatch(
      /A · Pick by hand \(3\).*\nB · Büro, by RAPL/,
    )
    for (const { name, basis, seconds, joules } of shown.filter((each) => each.basis)) {
      const saved = JSON.parse(await download(page, name))
      const report = readReport(JSON.stringify(saved.papers?.[0].report ?? saved))
      const totals = report.results.map(({ workload }) => costOf(report, workload).total.mean)
      expect([report.basis, report.results.map((r) => r.secondsPerOp.mean)]).toEqual([
        basis,
        seconds,
      ])
      expect(totals, name).toEqual(joules.map((each) => expect.closeTo(each, 12)))
    }

    await nameFields(page).nth(5).fill('Plug')
    await press(page, 'Show Plug')
    await page.reload()
    await textOf(region(page, 'Results').getByRole('heading', { level: 2 })).toBe('Plug')
    const row = await cellsOf(region(page, 'Results by workload'), 'X25519/derive')
    expect(row['Measured energy']).toContain(formatSi(9 * shown[5].seconds[0], 'J'))
    await goTo(page, 'Energy')
    await eventually(() => page.getByLabel('Run began at (s)').inputValue()).toBe('1')
    expect(await page.getByLabel('Column of power').inputValue()).toBe('Right (W)')
    await page.getByLabel('Result', { exact: true }).selectOption('Büro, by RAPL')
    await textOf(region(page, 'Power over time')).toContain('RAPL, with the clocks aligned')
  })

  longTest('shows a file or a removal only once a reload cannot take it back', async () => {
    const page = await openWith({ 'a.json': three['a.json'] })
    const release = await holdStorage(page)
    await press(page, 'Remove a.json')
    const dropped = drop(page, { 'b.json': three['b.json'] })
    await page.waitForTimeout(300)
    await listed(page).toEqual(['a.json'])
    await release()
    await dropped
    await follow(page, 'view=results')
    await page.reload()
    await listed(page).toEqual(['b.json'])
  })

  longTest('deletes for good only when asked twice, in every tab', async () => {
    const page = await openWith({ 'a.json': three['a.json'] })
    const other = await anotherTab(page, 'view=results')
    await press(other, 'Remove a.json')
    await page.getByText('Removed: 1 result').click()
    await page.getByRole('button', { name: 'Delete them for good' }).dblclick()
    expect(await fillStorage(page)).not.toEqual([])
    await press(page, 'Delete 1 result')
    await other.getByText('Removed: 1 result').waitFor({ state: 'hidden' })
    expect(await fillStorage(page)).toEqual([])
  })

  longTest('a run reaches another tab whole, and a name survives a download', async () => {
    const page = await openAt(briefRun.replace('rounds=2', 'rounds=4'))
    const other = await anotherTab(page, 'view=results')
    await runToEnd(page)
    await textOf(region(other, 'All results')).toContain('4 rounds of 10 ms')
    await drop(other, { 'meter.log.csv': traceOver(reportOf({ a: [1] }), 5) })
    await goTo(other, 'Results')
    await nameFields(other).first().fill('Bench supply')
    await nameFields(other).last().fill('Büro <b>“1”')
    const json = String(await download(other, 'Büro <b>“1”'))
    const [trace] = await Promise.all([
      other.waitForEvent('download'),
      press(other, 'Download Bench supply'),
    ])
    expect(trace.suggestedFilename()).toBe('Bench supply.log.csv')

    const elsewhere = await openAt('')
    await drop(elsewhere, { 'download.json': json })
    await goTo(elsewhere, 'Results')
    await listed(elsewhere).toEqual(['Büro <b>“1”'])
  })

  longTest.each([
    [
      'is full',
      () => {
        IDBObjectStore.prototype.put = () => {
          throw new DOMException('No room.', 'QuotaExceededError')
        }
      },
    ],
    [
      'refuses',
      () => {
        IDBFactory.prototype.open = () => {
          throw new DOMException('Denied.', 'SecurityError')
        }
      },
    ],
  ])('says so, and carries on, where storage %s', async (why, before) => {
    const page = await openAt(briefRun, { before })
    await runToEnd(page)
    await textOf(region(page, 'Results')).toContain('2 rounds')
    await textOf(page.locator('.warnings')).toMatch(
      new RegExp(`${why}.* 1 result will last only until`),
    )
    await goTo(page, 'Results')
    await textOf(region(page, 'All results')).toContain('Not stored')
    await nameFields(page).fill('Mine')
    await press(page, 'Remove Mine')
    await listed(page).toEqual([])
    await press(page, 'Undo')
    await listed(page).toEqual(['Mine'])
  })

  longTest('stores what found no room, once removed results are deleted', async () => {
    const page = await openWith({ 'a.json': three['a.json'] })
    await page.evaluate(() => {
      const { put, delete: erase } = IDBObjectStore.prototype
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('No room.', 'QuotaExceededError')
      }
      IDBObjectStore.prototype.delete = function (range) {
        IDBObjectStore.prototype.put = put
        return erase.call(this, range)
      }
    })
    await drop(page, { 'b.json': three['b.json'] })
    await goTo(page, 'Results')
    await press(page, 'Remove a.json')
    await page.getByText('Removed: 1 result').click()
    await page.getByRole('button', { name: 'Delete them for good' }).click()
    await press(page, 'Delete 1 result')
    await textOf(page.locator('.warnings')).toBe('')
    await page.reload()
    await listed(page).toEqual(['b.json'])
  })
})
