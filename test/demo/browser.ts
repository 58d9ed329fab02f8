import { cpSync, readFileSync } from 'node:fs'
import axe from 'axe-core'
import { chromium } from 'playwright'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { programPath } from '../support/optional.js'
import { IN_CI } from '../support/sweeps.js'
import { installation } from './installation.js'

export const executablePath = programPath('chromium', 'chromium-browser', 'google-chrome')

export { longTest } from '../support/sweeps.js'

const patience = 60_000

const installed = installation()
export const { serve, page: pageFolder } = installed

let browser: Awaited<ReturnType<typeof chromium.launch>>
let unmetered: Promise<{ url: string }>
beforeAll(async () => {
  if (!executablePath) return
  cpSync(new URL('../../dist/demo', import.meta.url), pageFolder, { recursive: true })
  browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] })
})
afterAll(() => browser?.close())

/** Opens a page with empty storage. The test fails if it logs an error, or asks another origin. */
export async function open(url, { before = undefined, tolerate = undefined, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options })
  context.setDefaultTimeout(patience)
  const problems = []
  const requested = []
  context.on('console', (message) => message.type() === 'error' && problems.push(message.text()))
  context.on('weberror', (error) => problems.push(String(error.error())))
  context.on('request', (request) => requested.push(request.url()))
  onTestFinished(async () => {
    await context.close()
    expect(problems.filter((problem) => !tolerate?.test(problem))).toEqual([])
    const origins = new Set(requested.map((address) => new URL(address).origin))
    expect([...origins]).toEqual([new URL(url).origin])
  })
  const page = await context.newPage()
  if (before) await page.addInitScript(before)
  await page.goto(url)
  await page.getByRole('heading', { level: 1 }).waitFor()
  return Object.assign(page, { requested })
}

/** Opens the page, with no meter, at a selection. */
export async function openAt(selection, options = {}) {
  unmetered ??= serve(undefined, { shared: true })
  return open(`${(await unmetered).url}#${selection}`, options)
}

/** A second tab of the same browser, which shares the first one's storage. */
export async function anotherTab(page, selection) {
  const tab = await page.context().newPage()
  await tab.goto(`${page.url().replace(/#.*/, '')}#${selection}`)
  await tab.getByRole('heading', { level: 1 }).waitFor()
  return tab
}

/** Follows a link to another selection, in the page that is open. */
export const follow = (page, selection) =>
  page.evaluate(`location.hash = ${JSON.stringify(selection)}`)

export const goTo = (page, view) =>
  page.getByRole('navigation').getByRole('link', { name: view, exact: true }).click()

export const eventually = (read) => expect.poll(read, { timeout: patience })

export const textOf = (locator) => eventually(() => locator.innerText())

export const region = (page, name) => page.getByRole('region', { name, exact: true })

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click()

export const sourceChip = (page) => page.getByRole('banner').getByRole('link', { name: /^Joules/ })

export const messages = (page) => region(page, 'Progress and messages').getByRole('alert')

export const timeChart = (page) => page.getByRole('img', { name: /^Time per/ })

export const focused = (page) =>
  page.evaluate('document.activeElement.value || document.activeElement.textContent')

/** The cells of a table's row, by their columns' titles. */
export const cellsOf = (table, name) =>
  table.locator('tbody tr').evaluateAll((rows, wanted) => {
    const [, ...cells] = rows.find((row) => row.cells[0].textContent === wanted)?.cells ?? []
    return Object.fromEntries(cells.map((cell) => [cell.dataset.title, cell.textContent]))
  }, name)

/** The names in the list of results, newest first. The page must be on Results. */
export const listed = (page) =>
  eventually(() =>
    page.getByLabel('Name', { exact: true }).evaluateAll((all) => all.map(({ value }) => value)),
  )

export const finished = (page) =>
  page.getByRole('button', { name: 'Cancel' }).waitFor({ state: 'hidden' })

export async function runToEnd(page, button = 'Run the comparison') {
  await press(page, button)
  await finished(page)
  expect(await messages(page).innerText()).toBe('')
}

export async function download(page, what) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, `Download ${what}`)])
  return readFileSync(await file.path())
}

export const downloadJson = async (page) => JSON.parse(await download(page, 'JSON'))

/** The words of a downloaded picture, which must be well-formed SVG with no script in it. */
export async function downloadWords(page, what = 'SVG') {
  const svg = String(await download(page, what))
  const { root, strangers, words } = await page.evaluate((text) => {
    const picture = new DOMParser().parseFromString(text, 'image/svg+xml')
    return {
      root: picture.documentElement.namespaceURI,
      strangers: picture.querySelectorAll('parsererror, script, img').length,
      words: [...picture.querySelectorAll('text')].map((line) => line.textContent).join(' '),
    }
  }, svg)
  expect({ root, strangers }).toEqual({ root: 'http://www.w3.org/2000/svg', strangers: 0 })
  return words
}

/** Drops `{ name: content }` on the page, and waits until it has spoken of each file. */
export async function drop(page, files) {
  const texts = Object.entries(files).map(([name, content]) => [
    name,
    typeof content === 'string' ? content : JSON.stringify(content),
  ])
  await page.evaluate((given) => {
    const dataTransfer = new DataTransfer()
    for (const [name, text] of given) dataTransfer.items.add(new File([text], name))
    dispatchEvent(new DragEvent('drop', { dataTransfer }))
  }, texts)
  for (const [name] of texts) await textOf(messages(page)).toContain(name)
}

/** Headless Chromium never hides a tab, so this tells the page what a real browser would. */
export const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true })
    document.dispatchEvent(new Event('visibilitychange'))
    return Date.now()
  }, hidden)

/** How many colours a chart's canvas holds: a blank one has one. */
export const coloursIn = (chart) =>
  chart.locator('canvas').evaluate((element) => {
    const { data } = element.getContext('2d').getImageData(0, 0, element.width, element.height)
    return new Set(new Uint32Array(data.buffer)).size
  })

const looks = [
  ['dark', 360],
  ['light', 1280],
]
let checks = 0

/**
 * Checks the page as it stands with axe and for sideways scrolling: dark and narrow, light and wide.
 * axe is slow, so outside CI only the first call checks.
 */
export async function expectAccessible(page) {
  if (checks++ > 0 && !IN_CI) return
  await page.evaluate(axe.source)
  for (const [colorScheme, width] of looks) {
    await page.setViewportSize({ width, height: 800 })
    await page.emulateMedia({ colorScheme })
    await page.locator(`html[data-theme=${colorScheme}]`).waitFor()
    await eventually(() => page.evaluate('document.documentElement.scrollWidth')).toBe(width)
    const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })')
    const found = violations.map(
      ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
    )
    expect(found).toEqual([])
  }
}
