import { chromium } from 'playwright'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { p256, p384, p521, x25519 } from '../../src/entries/index.js'
import { exportKey, importKey } from '../../src/entries/keys.js'
import { programPath } from '../support/optional.js'
import { expectAgreementWithWebCrypto, kemCases } from './kem-support.js'

const executablePath = programPath('chromium', 'chromium-browser', 'google-chrome')

/** Runs in the page. Reads our keys, writes them again, and derives with a key of its own. */
async function inWebCrypto({ algorithm, ours }) {
  const { subtle } = crypto
  const read = (format, data, usages) =>
    subtle.importKey(
      format,
      format === 'jwk' ? data : Uint8Array.from(data),
      algorithm,
      true,
      usages,
    )
  const write = async (format, key) => [...new Uint8Array(await subtle.exportKey(format, key))]
  const own = await subtle.generateKey(algorithm, true, ['deriveBits'])
  const peer = await read('spki', ours.spki, [])
  const bits = await subtle.deriveBits({ ...algorithm, public: peer }, own.privateKey, null)
  return {
    fromJwk: await write('pkcs8', await read('jwk', ours.jwk, ['deriveBits'])),
    fromPkcs8: await subtle.exportKey('jwk', await read('pkcs8', ours.pkcs8, ['deriveBits'])),
    fromRaw: await write('spki', await read('raw', ours.raw, [])),
    secret: [...new Uint8Array(bits)],
    jwk: await subtle.exportKey('jwk', own.privateKey),
    pkcs8: await write('pkcs8', own.privateKey),
    spki: await write('spki', own.publicKey),
    raw: await write('raw', own.publicKey),
  }
}

describe.runIf(executablePath)("Chromium's WebCrypto", () => {
  let browser: Awaited<ReturnType<typeof chromium.launch>>
  let page: Awaited<ReturnType<typeof browser.newPage>>
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath })
    page = await browser.newPage()
    await page.goto(new URL('../../LICENSE', import.meta.url).href) // a file is a secure context
  }, 120_000)
  afterAll(() => browser?.close(), 120_000)

  test.each([p256, p384, p521, x25519])('round-trips keys on $name', async (curve) => {
    const algorithm =
      curve === x25519 ? { name: 'X25519' } : { name: 'ECDH', namedCurve: curve.name }
    const key = importKey(curve, curve.keygen().secretKey, { type: 'secret' })
    const ours = {
      jwk: exportKey(key, 'jwk-secret'),
      pkcs8: [...exportKey(key, 'pkcs8')],
      spki: [...exportKey(key, 'spki')],
      raw: [...key.publicKey],
    }
    const theirs = await page.evaluate(inWebCrypto, { algorithm, ours })
    expect(theirs).toMatchObject({ fromJwk: ours.pkcs8, fromPkcs8: ours.jwk, fromRaw: ours.spki })

    const peer = importKey(curve, theirs.jwk)
    expect([...peer.publicKey]).toEqual(theirs.raw)
    expect(importKey(curve, Uint8Array.from(theirs.pkcs8))).toEqual(peer)
    expect(importKey(curve, Uint8Array.from(theirs.spki)).publicKey).toEqual(peer.publicKey)
    expect([...curve.deriveSecret(key.secretKey, peer.publicKey)]).toEqual(theirs.secret)
  })

  const inChromium = ['ML-KEM-768', 'ML-KEM-1024', 'MLKEM768-X25519']
  test.each(kemCases.filter(({ name }) => inChromium.includes(name)))(
    'round-trips keys of $name',
    (row) =>
      expectAgreementWithWebCrypto(row, (action, argument) => page.evaluate(action, argument)),
  )
})
