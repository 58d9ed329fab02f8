import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import {
  downloadJson,
  drop,
  eventually,
  executablePath,
  expectAccessible,
  finished,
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

const manual = readFileSync(new URL('../../../docs/lab.md', import.meta.url), 'utf8')
/** Renes, Costello and Batina's addition and the curve SM2, as the manual gives them. */
const [rcb, sm2] = ['text', 'json'].map(
  (kind) => manual.split(`\`\`\`${kind}\n`)[1].split('```')[0],
)

const link = (values) => `${new URLSearchParams({ view: 'lab', ...values })}`
const editor = (page) => page.getByLabel('The formula’s text')
const verdict = (page) => textOf(region(page, 'Verdict'))
const choose = (page, name) => page.getByRole('radio', { name }).check()
const rowsOf = (page, which) =>
  eventually(() =>
    region(page, `${which} system’s values`)
      .locator('tbody tr')
      .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent))),
  )

/** k·(1, 28) on y² = x³ − 3x + 10 over F_97, by chords and tangents in plain numbers. */
function onToy(k) {
  const mod = (n) => ((n % 97) + 97) % 97
  const over = (top, bottom) => [...Array(97).keys()].find((q) => mod(q * bottom - top) === 0)
  let [x, y] = [1, 28]
  for (let i = 1; i < k; i++) {
    const slope = i === 1 ? over(3 * x * x - 3, 2 * y) : over(y - 28, x - 1)
    x = mod(slope * slope - x - 1)
    y = mod(slope * (1 - x) - 28)
  }
  return `(${x}, ${y})`
}

describe.skipIf(!executablePath)('The Lab', () => {
  test('a formula is checked as it is typed, raced, and kept', async () => {
    const page = await openAt('rounds=1&window=0.01')
    const labFiles = () => page.requested.filter((address) => /\/(view|answers)-/.test(address))
    expect(labFiles()).toEqual([])
    await goTo(page, 'Lab')
    await verdict(page).toMatch(/my-jacobian.*Right on weierstrass curves.*equal points/s)
    expect(labFiles()).not.toEqual([])

    await editor(page).fill(rcb.replace('G = YY + U', 'G = YY + Q'))
    await textOf(page.getByRole('status').filter({ hasText: 'Line' })).toMatch(/Line 12, .*"Q"/)
    await press(page, 'Go there')
    await page.keyboard.type('V')
    await verdict(page).toMatch(/Wrong.*P1 = .*Expected/s)
    await press(page, 'Race the built-in formulas')
    await textOf(messages(page)).toContain('Nothing was run')

    // The paper counts 12M + 2m, and its one exception is a difference of order 2.
    await editor(page).fill(rcb)
    await verdict(page).toMatch(/12M \+ 2m.*Right on .*a = -3.*order 2/s)
    await choose(page, '3 multipliers: 5 stages')
    const graph = await region(page, 'Stages').getByRole('img').getAttribute('aria-label')
    expect(graph.match(/Stage \d/g)).toHaveLength(5)
    expect(graph.match(/product(?! by)/g)).toHaveLength(12)
    expect(graph.match(/product in X3/g)).toHaveLength(2)

    // Back must not cost the text, and neither must a reload.
    await page.goBack()
    await goTo(page, 'Lab')
    await editor(page).waitFor()
    await page.reload()
    expect(await editor(page).inputValue()).toBe(rcb)
    await verdict(page).toContain('12M')
    await choose(page, 'This operation alone')
    await runToEnd(page, 'Race the built-in formulas')
    const { results } = await downloadJson(page)
    const byId = Object.fromEntries(results.map((result) => [result.workload, result]))
    for (const id of ['P-256/rcb/add', 'P-256/rcb/add/2-lanes']) {
      expect(byId[id]).toMatchObject({ definitions: [rcb], counts: { mul: 12 } })
    }
    expect(byId['P-256/jacobian/add/2-lanes'].definitions).toBeUndefined()
    await expectAccessible(page)

    await page.getByLabel('Start from').selectOption({ label: 'montgomery: xz ladder-step' })
    await verdict(page).toContain('ladder step')
    await press(page, 'Undo')
    expect(await editor(page).inputValue()).toBe(rcb)
    await goTo(page, 'Results')
    await listed(page).toEqual([expect.stringMatching(/^rcb.*on P-256$/)])
  })

  longTest('dropped files race on a curve of one’s own, and the report runs again', async () => {
    const page = await openAt('rounds=1&window=0.01')
    await drop(page, { 'sm2.json': sm2, 'rcb.txt': rcb.replaceAll('\n', '\r\n') })
    await verdict(page).toContain('Right on SM2')
    await runToEnd(page, 'Race the built-in formulas')
    const report = await downloadJson(page)
    const ids = report.results.map(({ workload }) => workload)
    expect(ids).toContain('SM2/rcb/wnaf5/safegcd/2-lanes')
    expect(ids).toContain('SM2/jacobian/wnaf5/safegcd')

    // As Notepad saves it, and as the database prints it, with no line that says what it is.
    const bare = Buffer.from('\uFEFFA = X1^2\r\nX3 = A\r\n', 'utf16le')
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'bare.op3', mimeType: 'text/plain', buffer: bare })
    await textOf(page.getByRole('main')).toContain(
      'The form is not given. Add a line "form …", with',
    )
    expect(await editor(page).inputValue()).toBe('A = X1^2\nX3 = A\n')

    const other = await openAt('rounds=1&window=0.01')
    await drop(other, { 'race.json': report })
    await press(other, 'Run these workloads here')
    await finished(other)
    const again = await downloadJson(other)
    expect(again.startedAt).toBeGreaterThan(report.startedAt)
    expect(again.results.map(({ workload }) => workload)).toEqual(ids)
    await goTo(other, 'Lab')
    await press(other, 'Edit this result’s formulas')
    await verdict(other).toMatch(/^Verdict.*rcb.*Right on SM2/s)
  })

  test('a multiplication is stepped through, and its hidden scalar is read', async () => {
    const page = await openAt(link({ topic: 'steps', k: '13' }))
    await press(page, 'Forward')
    for (const key of ['ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowLeft']) {
      await page.keyboard.press(key)
    }
    // 13 is 1101. Each affine operation inverts once.
    await rowsOf(page, 'Second').toEqual(
      [1, 2, 3, 6].map((k, i) => [
        k > 1 ? `${k}P` : 'P',
        onToy(k),
        expect.stringMatching(i > 0 ? `${i}I$` : /^[^I]*$/),
      ]),
    )
    await page.getByRole('slider').press('End')
    await rowsOf(page, 'First').toContainEqual(['13P', onToy(13), expect.stringMatching(/ 1I$/)])
    await textOf(page.getByRole('img', { name: /^The trace so far/ })).toMatch(/^D\sA\sD\sD\sA$/)
    await page.getByLabel('Algorithm').selectOption('naf')
    await page.getByRole('img', { name: 'The digits of 13: 1 0 −1 0 1' }).waitFor()
    await expectAccessible(page)

    await press(page, 'Hide the scalar')
    const puzzle = region(page, 'Read the scalar')
    await textOf(puzzle).toContain(`kP = ${onToy(13)}`)
    expect(page.url()).not.toContain('k=')
    // 21 is 1 0 1 0 1, with its non-zero digits in the same places.
    for (const [answer, words] of [
      ['12', 'another trace'],
      ['21', 'this very trace, but it is not the scalar. 4 scalars'],
      ['0b1101', 'Right: the scalar is 13'],
    ]) {
      await page.getByRole('textbox', { name: 'Your answer' }).fill(answer)
      await page.keyboard.press('Enter')
      await textOf(puzzle).toContain(words)
    }
    await expectAccessible(page)
  })

  test('a curve is defined, a point collapses, and a link’s data stays data', async () => {
    const page = await openAt(link({ topic: 'curve' }))
    const name = '<img src=x onerror=alert(1)>'
    await page.getByLabel('Name').fill(name)
    await page.getByLabel('Prime p').fill('21')
    await press(page, 'Add this curve')
    await textOf(region(page, 'Define a curve')).toMatch(/not (a )?prime|composite/)
    await page.getByLabel('Prime p').fill('23')
    await press(page, 'Add this curve')
    // The textbooks' y² = x³ + x + 1 over F_23 has 28 points.
    await textOf(region(page, 'The chosen curve')).toMatch(/<img src=x.*Points\s+28/s)
    await expectAccessible(page)
    await press(page, 'Step through on it')
    await page.getByRole('img', { name: `The 28 points of ${name}` }).waitFor()
    expect(await page.locator('main img').count()).toBe(0)

    await choose(page, /^Collapse a point/)
    const bitsOf = async (stage, label) =>
      (
        await region(page, stage)
          .locator('.bits', { hasText: label })
          .first()
          .locator('.bit')
          .allInnerTexts()
      ).join('')
    const [sent, back] = ['2. The sign takes its place', '3. The point comes back']
    await page.getByLabel('Point', { exact: true }).selectOption('P')
    // (t + 1)·z = 1010111 + (t⁷ + t + 1) gives z = 1001100, whose trace is its bit 0.
    await eventually(() => bitsOf(sent, 'Collapsed')).toBe('0000010')
    expect(await bitsOf(back, 'y = xz')).toBe('1010111')
    await press(page, 'Bit 0 is 0')
    await textOf(region(page, back)).toContain('This is 70P, the negative')
    expect(await bitsOf(back, 'y = xz')).toBe('1010100')
    await expectAccessible(page)

    // Thousands of products on the largest field. The page must answer while they are checked.
    const heavy = `${rcb}T = X1\n${'T = T^2 + X1 T\n'.repeat(1200)}X3 = X3 + T - T`
    await follow(page, link({ formula: heavy, 'formula-curve': 'P-521', curves: '[{"name":' }))
    await textOf(page.getByRole('main')).toContain('The curves in this link cannot be read')
    expect(await editor(page).inputValue()).toBe(heavy)
    expect(await region(page, 'Verdict').getAttribute('aria-busy')).toBe('true')
    await editor(page).fill(rcb.replace('name rcb', `name ${name}`))
    await verdict(page).toMatch(/<img src=x.*12M \+ 2m/s)
    expect(await page.locator('main img').count()).toBe(0)
    await follow(page, link({ formula: '\n'.repeat(50_000) }))
    await textOf(page.getByRole('main')).toContain('too long to open')
    // Back undoes the links, and brings the visitor's own curve back.
    await page.goBack()
    await page.goBack()
    await choose(page, /^Choose a curve/)
    await textOf(region(page, 'The chosen curve')).toContain(name)
  })
})
