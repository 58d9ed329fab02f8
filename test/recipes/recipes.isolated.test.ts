import { createHash, createPublicKey, diffieHellman } from 'node:crypto'
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { secp256k1 as nobleK256 } from '@noble/curves/secp256k1.js'
import { buildSync } from 'esbuild'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { p256 } from '../../src/entries/index.js'
import { hex, nodePair } from '../keys/support.js'
import { fromHex } from '../support/bytes.js'
import { scratchPath } from '../support/cli.js'
import { referenceJson } from '../support/optional.js'
import { writeCodeBlocks } from './code-blocks.js'

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url))

// An application's folder: the docs' files, beside their libraries and today's source as curvewatt.
const folder = scratchPath('application')
const installed = join(folder, 'node_modules/curvewatt')
mkdirSync(installed, { recursive: true })
buildSync({
  entryPoints: ['index', 'keys', 'points', 'pool'].map((name) =>
    fromRoot(`src/entries/${name}.ts`),
  ),
  outdir: installed,
  bundle: true,
  splitting: true,
  format: 'esm',
})
// The SDK's imports have no extensions, so only a bundler can load it.
buildSync({
  stdin: {
    contents:
      "export { computeStealthKey, generateStealthAddress } from '@scopelift/stealth-address-sdk'",
    resolveDir: fromRoot(''),
  },
  outfile: join(folder, 'stealth-sdk.cjs'),
  bundle: true,
  platform: 'node',
})
const exports = { '.': './index.js', './*': './*.js' }
writeFileSync(join(installed, 'package.json'), JSON.stringify({ type: 'module', exports }))
writeFileSync(join(folder, 'package.json'), '{ "type": "module" }')
symlinkSync(fromRoot('node_modules/@noble'), join(folder, 'node_modules/@noble'), 'junction')
const files = [...writeCodeBlocks('recipes.md', folder), ...writeCodeBlocks('keys.md', folder)]
const load = createRequire(join(folder, 'application.js'))

afterEach(() => vi.unstubAllGlobals())

test('every code block has a test, here or beside the packages that it needs', () => {
  const tests = [
    'recipes/recipes.isolated.test.ts',
    'kem/recipes.test.ts',
    'runtimes/checks/adapters.ts',
  ]
    .map((path) => readFileSync(fromRoot(`test/${path}`), 'utf8'))
    .join('')
  const isTested = (name) => tests.includes(`/${name}'`) || tests.includes(`'${name}'`)
  expect(files.filter((name) => !isTested(name))).toEqual([])
})

test('falling back to noble', async () => {
  const { loadP256 } = load('./with-fallback.js')
  expect(await loadP256()).toBe(load('curvewatt').p256)
  vi.stubGlobal('WebAssembly', undefined)
  expect(await loadP256()).toHaveProperty('Point')
})

test('talking to WebCrypto', async () => {
  const { fromCryptoKey, toPrivateCryptoKey, toPublicCryptoKey } = load('./webcrypto.js')
  const ECDH = { name: 'ECDH', namedCurve: 'P-256' }
  const bits = async (privateKey, publicKey) =>
    hex(await crypto.subtle.deriveBits({ ...ECDH, public: publicKey }, privateKey, 256))
  const theirs = await crypto.subtle.generateKey(ECDH, true, ['deriveBits'])
  const ours = p256.keygen()
  const expected = await bits(theirs.privateKey, await toPublicCryptoKey(ours.publicKey))
  expect(await bits(await toPrivateCryptoKey(ours.secretKey), theirs.publicKey)).toBe(expected)
  const { publicKey } = await fromCryptoKey(theirs.publicKey)
  const { secretKey } = await fromCryptoKey(theirs.privateKey)
  expect(hex(p256.deriveSecret(ours.secretKey, publicKey))).toBe(expected)
  expect(hex(p256.deriveSecret(secretKey, ours.publicKey))).toBe(expected)
})

test('Web Push gives the message of RFC 8291, appendix A', async () => {
  const { encrypt } = load('./web-push.js')
  const decode = (text) => Buffer.from(text, 'base64url')
  const subscription = {
    p256dh:
      'BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4',
    auth: 'BTBZMqHH6r4Tts7J_aSIgg',
  }
  const message = 'When I grow up, I want to be a watermelon'
  const secretKey = decode('yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw')
  const body = await encrypt(subscription, message, secretKey, decode('DGv6ra1nlYgDCS1FRnbzlw'))
  expect(Buffer.from(body).toString('base64url')).toBe(
    'DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6Tlz' +
      'AC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN',
  )
  expect(await encrypt(subscription, new Uint8Array(3993))).toHaveLength(4096)
  await expect(encrypt(subscription, ['a'])).rejects.toThrow('text or a Uint8Array')
})

const inPool = (scan) => (items, wallet) => {
  const pool = load('curvewatt/pool').createPool()
  return scan(items, wallet, pool).finally(() => pool.close())
}

describe.each([
  ['in one call', (scan) => scan],
  ['in a pool', inPool],
])('scanning %s', (_, through) => {
  const sha256 = (data) => createHash('sha256').update(data).digest()
  // Half of these strangers' keys are off the curve.
  const strangers = Array.from({ length: 300 }, (_, i) => Uint8Array.of(2, ...sha256(String(i))))
  const vectors = referenceJson('vectors/bips.json')?.bip352

  test.skipIf(!vectors)("silent payments pass BIP-352's vectors", async () => {
    const scan = through(load('./silent-payments.js').scan)
    // Vectors with one wallet are scanned together, among strangers, as the transactions of a block.
    const walletOf = ({ scanKey, spendKey, labels }) => String([scanKey, spendKey, labels])
    for (const id of new Set(vectors.map(walletOf))) {
      const own = vectors.filter((vector) => walletOf(vector) === id)
      const [{ scanKey, spendKey, labels }] = own
      const spendPublicKey = nobleK256.getPublicKey(fromHex(spendKey))
      const transactions = [
        ...strangers.slice(0, 120).map((tweak) => ({ tweak, outputs: own[0].outputs })),
        ...own.map((vector) => ({ ...vector, tweak: fromHex(vector.tweak) })),
      ]
      const payments = await scan(transactions, {
        scanKey: fromHex(scanKey),
        spendPublicKey,
        labels,
      })
      const found = payments.map(({ transaction, output, secretTweak }) =>
        String([transactions.indexOf(transaction), output, hex(secretTweak)]),
      )
      const expected = transactions.flatMap(({ found: listed = [] }, index) =>
        listed.map(({ publicKey, secretTweak }) => String([index, publicKey, secretTweak])),
      )
      expect(found.sort()).toEqual(expected.sort())
    }
  })

  test("stealth addresses made by ScopeLift's SDK are found, and can be spent", async () => {
    const sdk = load('./stealth-sdk.cjs')
    const [view, spend, other] = [0, 1, 2].map(() => nobleK256.keygen())
    function pay(spendKeys) {
      const stealthMetaAddressURI = `st:eth:0x${hex(spendKeys.publicKey)}${hex(view.publicKey)}`
      const { stealthAddress, ephemeralPublicKey, viewTag } = sdk.generateStealthAddress({
        stealthMetaAddressURI,
      })
      return { stealthAddress, ephemeralPubKey: ephemeralPublicKey, metadata: `${viewTag}eeee` }
    }
    const paid = Array.from({ length: 10 }, () => pay(spend))
    const announcements = [
      ...strangers.map((key) => ({ ...paid[0], ephemeralPubKey: `0x${hex(key)}` })),
      { ...paid[0], ephemeralPubKey: '0x', metadata: '0x' },
      pay(other), // the right view tag, and another's address
      ...paid,
    ]
    const wallet = { viewKey: view.secretKey, spendPublicKey: spend.publicKey }
    const payments = await through(load('./stealth-addresses.js').scan)(announcements, wallet)
    expect(payments.map(({ announcement }) => announcement)).toEqual(paid)
    for (const { announcement, secretTweak } of payments) {
      const key = load('curvewatt/points').secp256k1.scalars.add(spend.secretKey, secretTweak)
      expect(`0x${hex(key)}`).toBe(
        sdk.computeStealthKey({
          ephemeralPublicKey: announcement.ephemeralPubKey,
          schemeId: 1,
          spendingPrivateKey: `0x${hex(spend.secretKey)}`,
          viewingPrivateKey: `0x${hex(view.secretKey)}`,
        }),
      )
    }
  })
})

test('the example of the page on keys', async () => {
  const [own, peer] = [nodePair(p256), nodePair(p256)]
  const { secret, publicPem } = load('./exchange-keys.js').exchange(own.pem, peer.publicPem)
  const publicKey = createPublicKey(publicPem)
  expect(hex(secret)).toBe(hex(diffieHellman({ privateKey: peer.privateKey, publicKey })))
})
