import { createECDH } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { getPaper, papers } from '../../src/entries/papers.js'
import { runCli } from '../support/cli.js'
import {
  downloadJson,
  drop,
  eventually,
  executablePath,
  expectAccessible,
  press,
  runToEnd,
  textOf,
  useDemo,
} from './browser.js'

const region = (page, name) => page.getByRole('region', { name, exact: true })

describe.skipIf(!executablePath)('Exchange, Leakage and Papers', () => {
  const demo = useDemo()

  test('Exchange shows the bytes that OpenSSL makes of the same secret keys', async () => {
    const page = await demo.openAt('view=exchange')
    const hexIn = (name) => region(page, name).locator('code').allInnerTexts()
    for (const [curve, opensslName, bare, size] of [
      ['P-256', 'prime256v1', 'compact', '32 bytes'],
      ['B-163', 'sect163r2', 'collapsed', '21 bytes'],
    ]) {
      await page.getByLabel('Curve').selectOption(curve)
      await textOf(region(page, bare)).toContain(size)
      const [alice, bob] = (await hexIn('1. Each picks a secret key')).map((secretKey) => {
        const party = createECDH(opensslName)
        party.setPrivateKey(secretKey, 'hex')
        return party
      })
      for (const form of ['uncompressed', 'compressed']) {
        expect(await hexIn(form)).toEqual(
          [alice, bob].map((party) => party.getPublicKey('hex', form)),
        )
      }
      const secret = alice.computeSecret(bob.getPublicKey()).toString('hex')
      expect(await hexIn('3. Each derives the shared secret')).toEqual([secret, secret])
    }
    await page.getByLabel('Radio (µJ per byte)').fill('10')
    await textOf(region(page, 'collapsed')).toContain('210 µJ to send')
    const before = await hexIn('collapsed')
    await press(page, 'New keys')
    await eventually(() => hexIn('collapsed')).not.toEqual(before)
    await expectAccessible(page)
  })

  test('Exchange agrees on every curve, and on SIDH with its warning', async () => {
    const page = await demo.openAt('view=exchange')
    const longestKeys = {
      ...{ 'P-384': 97, 'P-521': 133, secp256k1: 65, X25519: 32, 'P-192': 49, 'B-163': 43 },
      ...{ 'B-233': 61, 'B-283': 73, 'K-163': 43, 'K-233': 61, 'K-283': 73, p503: 378, p751: 564 },
    }
    for (const [name, bytes] of Object.entries(longestKeys)) {
      await page.getByLabel('Curve').selectOption(name)
      await textOf(page.locator('.cost').first()).toMatch(new RegExp(`^${bytes} bytes`))
      await textOf(page.getByRole('main')).toContain('The secrets agree')
    }
    await textOf(page.getByRole('main')).toContain('SIDH was broken in 2022')
  })

  test('Leakage reads the scalar from double-and-add, and not from the regular methods', async () => {
    const page = await demo.openAt('view=leakage')
    const names = [
      'Double-and-add',
      'NAF',
      'Unified Edwards',
      'Double-and-add-always',
      'Montgomery ladder',
    ]
    const traces = () =>
      Promise.all(
        names.map(async (name) => (await region(page, name).getByRole('img').allTextContents())[0]),
      )
    const type = (scalar) => page.getByLabel('Scalar').fill(scalar)

    // 23 is 10111, and in non-adjacent form 1 0 -1 0 0 -1.
    await type('23')
    await eventually(traces).toEqual(['DDADADA', 'DDADDDA', 'UUUUUUU', 'DADADADA', 'LLLL'])
    await textOf(region(page, 'Double-and-add')).toContain('Recovered: 0x17')
    await textOf(region(page, 'Montgomery ladder')).toContain('4.0 bits are left to guess')
    await expectAccessible(page)
    // 29 is 11101: the same length and weight. Its non-adjacent form is 1 0 0 -1 0 1.
    await type('0b11101')
    await eventually(traces).toEqual(['DADADDA', 'DDDADDA', 'UUUUUUU', 'DADADADA', 'LLLL'])

    for (const scalar of ['0x0', '0x1', `0x${'f'.repeat(64)}`]) {
      await type(scalar)
      await textOf(region(page, 'Double-and-add')).toContain(`Recovered: ${scalar}`)
    }
    for (const [wrong, why] of [
      ['-5', 'Type a whole number'],
      [`0x1${'0'.repeat(64)}`, '256 bits at most'],
    ]) {
      await type(wrong)
      await textOf(page.getByRole('main').getByRole('alert')).toContain(why)
    }
  })

  const shownVerdicts = (page, column = 'Verdict') =>
    eventually(() =>
      page.locator('.claims tbody tr').evaluateAll(
        (rows, title) =>
          rows
            .map((row) => {
              const verdict = row.querySelector(`[data-title="${title}"] .badge`)?.textContent
              return `${row.cells[0].firstChild.textContent}: ${verdict}`
            })
            .sort(),
        column,
      ),
    )
  const verdictsOf = ({ claims }) =>
    claims.map(({ claim, verdict }) => `${claim}: ${verdict}`).sort()

  test('Papers runs all five, and judges them as the library does', async () => {
    const page = await demo.openAt('view=papers&rounds=2&window=0.01')
    await textOf(region(page, 'Claims')).toContain('Not run yet')
    await press(page, 'Run all five')
    await eventually(() => page.getByRole('group', { name: 'Paper' }).innerText()).not.toContain(
      'Not run yet',
    )
    await page.getByRole('button', { name: 'Cancel' }).waitFor({ state: 'hidden' })
    const saved = await downloadJson(page)
    expect(saved.papers.map(({ id }) => id)).toEqual(papers.map(({ id }) => id))
    for (const [index, { id, report }] of saved.papers.entries()) {
      expect(report.results.map(({ workload }) => workload)).toEqual(
        getPaper(id)
          .workloads()
          .map((entry) => entry.id),
      )
      await page.getByRole('radio').nth(index).check()
      await shownVerdicts(page).toEqual(verdictsOf(await getPaper(id).judge(report)))
    }
    await page.getByText('The figures behind the claims').click()
    await expectAccessible(page)
  })

  test("Papers opens the command's results with the command's verdicts", async () => {
    const args = ['keller', '--meter', 'model', '--rounds', '3', '--window', '0.01', '--json']
    const { stdout } = await runCli(['reproduce', ...args])
    const verdicts = verdictsOf(JSON.parse(stdout).papers[0])
    const page = await demo.openAt('rounds=1&window=0.01')
    await drop(page, 'keller.json', stdout)
    await shownVerdicts(page).toEqual(verdicts)
    await runToEnd(page, 'Run this paper')
    await shownVerdicts(page, 'Saved run').toEqual(verdicts)
  })

  test("the hardware models follow their controls, to the papers' figures", async () => {
    const page = await demo.openAt('view=papers&paper=keller')
    const row = (name) => region(page, 'Modelled processors').getByRole('row', { name })
    await textOf(row('affine-x/ladder/divider')).toMatch(/1\.39 ms\s+288 µJ/)
    await page.getByLabel('Digit size').fill('16')
    await textOf(row('lopez-dahab-x/ladder/itoh-tsujii')).toMatch(/308 µs\s+55\.\d µJ/)
    await expectAccessible(page)
    await page.getByLabel('Digit size').fill('200')
    await textOf(region(page, 'Hardware model')).toContain('from 1 to 163')

    await page.getByRole('radio', { name: 'Baldwin' }).check()
    await textOf(row('edwards-dedicated')).toContain('8 and 13')
    await page.getByLabel('Multipliers').selectOption('3')
    await textOf(row('edwards-dedicated')).toContain('3 and 5')
  })
})
