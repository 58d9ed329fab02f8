import { readFileSync } from 'node:fs'
import axe from 'axe-core'
import { chromium } from 'playwright'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { buildDemo } from '../../scripts/demo/build.js'
import { programPath } from '../support/optional.js'
import { installation } from './installation.js'

export const executablePath = programPath('chromium', 'chromium-browser', 'google-chrome')

const patience = 60_000

/** Builds the page and starts Chromium for the tests of the enclosing `describe`. */
export function useDemo() {
  let installed: ReturnType<typeof installation>
  let browser: Awaited<ReturnType<typeof chromium.launch>>
  beforeAll(async () => {
    installed = installation()
    await buildDemo(installed.page)
    browser = await chromium.launch({ executablePath })
  }, 180_000)
  afterAll(() => browser?.close(), patience)

  /** Opens a page. The test fails if it logs an error, or asks another origin for anything. */
  async function open(url, { before = undefined, tolerate = undefined, ...options } = {}) {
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
  const openAt = async (selection, options = {}) =>
    open(`${(await installed.serve()).url}#${selection}`, options)

  return {
    open,
    openAt,
    serve: (...args) => installed.serve(...args),
    folder: () => installed.page,
  }
}

export const eventually = (read) => expect.poll(read, { timeout: patience })

export const textOf = (locator) => eventually(() => locator.innerText())

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click()

export const sourceChip = (page) => page.getByRole('banner').getByRole('link', { name: /^Joules/ })

export const finished = (page) =>
  page.getByRole('button', { name: 'Cancel' }).waitFor({ state: 'hidden' })

export async function runToEnd(page, button = 'Run the comparison') {
  await press(page, button)
  await finished(page)
  expect(await page.locator('.dock').innerText()).toBe('')
}

export async function download(page, format) {
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    press(page, `Download ${format}`),
  ])
  return readFileSync(await file.path())
}

export const downloadJson = async (page) => JSON.parse(await download(page, 'JSON'))

export async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer()
      transfer.items.add(new File([text], name))
      return transfer
    },
    [name, text],
  )
  await page.dispatchEvent('main', 'drop', { dataTransfer })
}

/** Headless Chromium never hides a tab, so this tells the page what a real browser would. */
export const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true })
    document.dispatchEvent(new Event('visibilitychange'))
    return Date.now()
  }, hidden)

/** How many colours a chart's canvas holds: a blank one has one. */
export const coloursIn = (canvas) =>
  canvas.evaluate((element) => {
    const { data } = element.getContext('2d').getImageData(0, 0, element.width, element.height)
    return new Set(new Uint32Array(data.buffer)).size
  })

/** Checks the page as it stands with axe and for sideways scrolling: light and wide, dark and narrow. */
export async function expectAccessible(page) {
  await page.evaluate(axe.source)
  for (const [colorScheme, width] of [
    ['dark', 360],
    ['light', 1280],
  ]) {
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
