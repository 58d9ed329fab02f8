import { createECDH, createHash } from 'node:crypto'
import { ml_kem768_p256, ml_kem768_x25519 } from '@noble/post-quantum/hybrid.js'
import { ml_kem768 } from '@noble/post-quantum/ml-kem.js'
import { describe, expect, test } from 'vitest'
import { kemLoaders } from '../../../src/crypto/kem/loaders.js'
import { getPaper, papers } from '../../../src/entries/papers.js'
import { curveLoaders } from '../../../src/generated/curve-loaders.js'
import { runCli } from '../../support/cli.js'
import {
  downloadJson,
  downloadWords,
  drop,
  eventually,
  executablePath,
  expectAccessible,
  finished,
  longTest,
  openAt,
  press,
  region,
  runToEnd,
  textOf,
} from '../browser.js'
import { reportOf } from '../made-up.js'

describe.skipIf(!executablePath)('Exchange, Leakage and Papers', () => {
  longTest('Exchange shows the bytes that OpenSSL makes of the same secret keys', async () => {
    const page = await openAt('view=exchange')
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

  test('Exchange walks through a KEM and hybrids, whose bytes noble agrees with', async () => {
    const page = await openAt('view=exchange')
    const bytesIn = async (step) => {
      const texts = await page.getByRole('region', { name: step }).locator('code').allTextContents()
      return texts.map((hex) => Buffer.from(hex, 'hex'))
    }
    for (const [name, kem, label, pointBytes] of [
      ['ML-KEM-768', ml_kem768],
      ['MLKEM768-X25519', ml_kem768_x25519, Buffer.from('5c2e2f2f5e5c', 'hex'), 32],
      ['MLKEM768-P256', ml_kem768_p256, Buffer.from('MLKEM768-P256'), 65],
    ]) {
      await page.getByLabel('KEM').selectOption(name)
      await textOf(page.locator('.cost').first()).toContain(
        kem.lengths.publicKey.toLocaleString('en-US'),
      )
      const [[seed], [, publicKey], [, cipherText], secrets] = await Promise.all(
        [/^1\./, /^2\./, /^3\./, /^4\./].map(bytesIn),
      )
      const keys = kem.keygen(seed)
      expect(publicKey).toEqual(Buffer.from(keys.publicKey))
      const secret = Buffer.from(kem.decapsulate(cipherText, keys.secretKey))
      expect(secrets.slice(-2)).toEqual([secret, secret])
      if (!label) continue
      const points = [cipherText, publicKey].map((message) => message.subarray(-pointBytes))
      const combined = Buffer.concat([...secrets.slice(0, 2), ...points, label])
      expect(createHash('sha3-256').update(combined).digest()).toEqual(secret)
    }
    await expectAccessible(page)
  })

  longTest('Exchange agrees on every scheme, and warns of the weak and the broken', async () => {
    const page = await openAt('view=exchange')
    const warnings = {
      'P-192': /about 96 bits/,
      'B-163': /about 80 bits/,
      'K-163': /about 80 bits/,
      p503: /broken in 2022/,
      p751: /broken in 2022/,
    }
    const firstSecret = () => page.locator('main code').first().textContent()
    for (const name of ['p503', 'p751', ...Object.keys({ ...kemLoaders, ...curveLoaders })]) {
      const before = await firstSecret()
      await page.getByLabel('Curve').selectOption(name)
      await eventually(firstSecret).not.toBe(before)
      expect(await page.locator('main .badge').innerText()).toContain('The secrets agree')
      expect((await page.locator('main .warning').allInnerTexts()).join(), name).toMatch(
        warnings[name] ?? /^$/,
      )
    }
  })

  longTest(
    'Leakage reads the scalar from double-and-add, and not from the regular methods',
    async () => {
      const page = await openAt('view=leakage')
      const names = [
        'Double-and-add',
        'NAF',
        'Unified Edwards',
        'Double-and-add-always',
        'Montgomery ladder',
      ]
      const traces = () =>
        Promise.all(
          names.map(
            async (name) => (await region(page, name).getByRole('img').allTextContents())[0],
          ),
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
      // 255 doublings and 254 additions: any one of the 255 lower bits is the zero.
      await type(`0x${'f'.repeat(63)}e`)
      await textOf(region(page, 'Unified Edwards')).toContain(
        'About 28 scalars of up to 256 bits', // 2 to the 8th, as plain text
      )
      await type(`0x8${'0'.repeat(63)}`)
      await textOf(region(page, 'Double-and-add-always')).toContain('255.0 bits are left')
      expect(await page.getByRole('main').innerText()).not.toContain('short')
      await type('1')
      await textOf(region(page, 'Montgomery ladder')).toMatch(
        /Gives away the scalar.*Recovered: 0x1/s,
      )
      expect(await region(page, 'Montgomery ladder').innerText()).not.toContain('only the length')
      for (const [wrong, why] of [
        ['-5', 'Type a whole number'],
        [`0x1${'0'.repeat(64)}`, '256 bits at most'],
      ]) {
        await type(wrong)
        await textOf(page.getByRole('main').getByRole('alert')).toContain(why)
      }
    },
  )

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

  longTest('Papers runs all five under one bar, and judges them as the library does', async () => {
    const page = await openAt('view=papers&rounds=1&window=0.01')
    await textOf(region(page, 'Claims')).toContain('Not run yet')
    await page.evaluate(() => {
      window.shares = []
      const note = () => shares.push(document.querySelector('progress')?.value ?? 1)
      const changes = { subtree: true, attributes: true, characterData: true }
      new MutationObserver(note).observe(document.querySelector('.dock'), changes)
    })
    await runToEnd(page, 'Run all five')
    const shares = await page.evaluate('shares')
    expect(new Set(shares).size).toBeGreaterThan(5)
    expect(shares).toEqual(shares.toSorted((a, b) => a - b))
    expect(page.url()).not.toContain('paper=')

    await page.getByRole('radio', { name: 'Keller' }).check()
    await textOf(region(page, 'Claims')).toContain('Low Power')
    const saved = await downloadJson(page)
    expect(saved.papers.map(({ id }) => id)).toEqual(papers.map(({ id }) => id))
    for (const [index, { id, report }] of saved.papers.entries()) {
      const wanted = getPaper(id)
        .workloads()
        .map((entry) => entry.id)
      expect(report.results.map(({ workload }) => workload)).toEqual(wanted)
      await page.getByRole('radio').nth(index).check()
      await shownVerdicts(page).toEqual(verdictsOf(await getPaper(id).judge(report)))
    }
    await drop(page, { 'five.json': saved })
    await textOf(region(page, 'Claims')).toMatch(/^Low Power.*opened from five\.json/s)
    await page.getByText('The figures behind the claims').click()
    await expectAccessible(page)

    // Cancelled as the third paper starts: each report is complete, and the reproduction is not.
    let workers = 0
    await page.context().route(/worker/, (route) => ++workers > 2 || route.continue())
    await press(page, 'Run all five')
    await eventually(() => workers).toBe(3)
    await press(page, 'Cancel')
    for (const index of [0, 1]) {
      await page.getByRole('radio').nth(index).check()
      await textOf(region(page, 'Verdicts').locator('thead')).toContain('five.json')
    }
    const cut = await downloadJson(page)
    expect([cut.complete, ...cut.papers.map(({ report }) => report.complete)]).toEqual([
      false,
      true,
      true,
    ])
    await drop(page, { 'cut.json': cut })
    expect((await downloadJson(page)).complete).toBe(false)
  })

  longTest('Papers keeps the command’s results, its own and an unfinished run apart', async () => {
    const args = ['antao', '--meter', 'model', '--rounds', '3', '--window', '0.01', '--json']
    const saved = JSON.parse((await runCli(['reproduce', ...args])).stdout)
    // A verdict that this version would not give shows whether the saved ones stand.
    const [claim] = saved.papers[0].claims
    claim.verdict = claim.verdict === 'holds' ? 'differs' : 'holds'
    const verdicts = verdictsOf(saved.papers[0])
    const page = await openAt('rounds=1&window=0.01')
    const card = page.getByRole('group', { name: 'Paper' }).locator('label').last()
    await drop(page, { 'cli.json': saved })
    await shownVerdicts(page).toEqual(verdicts)
    await textOf(card).toContain('Saved run')
    await runToEnd(page, 'Run this paper')
    await textOf(card).toContain('Run here')
    await shownVerdicts(page, 'Antão and others, cli.json').toEqual(verdicts)
    await page.getByLabel('Radio (µJ per byte)').fill('10')
    await page.getByText('The figures behind the claims').click()
    await textOf(region(page, 'Claims')).toContain('its energy at 10.0 µJ a byte')
    const own = await downloadJson(page)
    expect(own.papers.map(({ report }) => report.settings.rounds)).toEqual([1])

    await page.getByLabel('Rounds', { exact: true }).fill('1000')
    await press(page, 'Run this paper')
    await textOf(card).toContain('Unfinished')
    await page.keyboard.press('Escape')
    await finished(page)
    await page.getByLabel('Result', { exact: true }).selectOption('Antão and others')
    expect(await downloadJson(page)).toEqual(own)

    const report = reportOf({ a: [null] })
    await drop(page, { 'hidden.json': { ...saved, papers: [{ ...saved.papers[0], report }] } })
    await textOf(card).toContain('No window counted')
  })

  longTest("the hardware models follow their controls, to the papers' figures", async () => {
    const page = await openAt('view=papers&paper=keller')
    const row = (name) =>
      region(page, 'Modelled processors').getByRole('row').filter({ hasText: name })
    await textOf(row('affine-x/ladder/divider')).toMatch(/1\.39 ms\s+288 µJ/)
    await page.getByLabel('Digit size', { exact: true }).fill('16')
    await textOf(row('lopez-dahab-x/ladder/itoh-tsujii')).toMatch(/308 µs\s+55\.\d µJ/)
    await expectAccessible(page)
    expect(await downloadWords(page, 'SVG of the model')).toMatch(/308 µs.*Digit size: 16/)

    await page.getByRole('radio', { name: 'Baldwin' }).check()
    await textOf(row('edwards-dedicated')).toContain('8 and 13')
    await page.getByLabel('Multipliers').selectOption('3')
    await textOf(row('edwards-dedicated')).toContain('3 and 5')
  })
})
