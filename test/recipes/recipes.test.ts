import { createECDH, createHash, createPublicKey, diffieHellman } from 'node:crypto'
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { p256 as nobleP256 } from '@noble/curves/nist.js'
import { secp256k1 as nobleK256 } from '@noble/curves/secp256k1.js'
import { ml_kem768 as nobleMlKem } from '@noble/post-quantum/ml-kem.js'
import { buildSync } from 'esbuild'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { p256 } from '../../src/entries/index.js'
import { hex, nodePair } from '../keys/support.js'
import { scratchPath, startProcess } from '../support/cli.js'
import { writeCodeBlocks } from './code-blocks.js'

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url))

// An application's folder: the docs' files, beside their libraries and today's source as curvewatt.
const folder = scratchPath('application')
const installed = join(folder, 'node_modules/curvewatt')
mkdirSync(installed, { recursive: true })
buildSync({
  entryPoints: ['index', 'keys', 'ml-kem', 'pool'].map((name) =>
    fromRoot(`src/entries/${name}.ts`),
  ),
  outdir: installed,
  bundle: true,
  splitting: true,
  format: 'esm',
})
const exports = { '.': './index.js', './*': './*.js' }
writeFileSync(join(installed, 'package.json'), JSON.stringify({ type: 'module', exports }))
writeFileSync(join(folder, 'package.json'), '{ "type": "module" }')
for (const name of ['@noble', 'esbuild', 'vite']) {
  symlinkSync(fromRoot(`node_modules/${name}`), join(folder, 'node_modules', name), 'junction')
}
const files = [...writeCodeBlocks('recipes.md', folder), ...writeCodeBlocks('keys.md', folder)]
const load = createRequire(join(folder, 'application.js'))

const run = (code) =>
  startProcess(process.execPath, ['--input-type=module'], { cwd: folder, input: code }).done

afterEach(() => vi.unstubAllGlobals())

test('every code block has a test here', () => {
  const tests = readFileSync(fileURLToPath(import.meta.url), 'utf8')
  expect(files.filter((name) => !tests.includes(`/${name}`))).toEqual([])
})

test('moving from noble', () => {
  const peer = nobleP256.keygen()
  const { publicKey, point, secret } = load('./from-noble.js').answer(peer.publicKey)
  const expected = nobleP256.getSharedSecret(peer.secretKey, publicKey)
  expect([point, secret]).toEqual([expected, expected.slice(1)])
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
    auth: decode('BTBZMqHH6r4Tts7J_aSIgg'),
  }
  const message = Buffer.from('When I grow up, I want to be a watermelon')
  const secretKey = decode('yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw')
  const body = await encrypt(subscription, message, secretKey, decode('DGv6ra1nlYgDCS1FRnbzlw'))
  expect(Buffer.from(body).toString('base64url')).toBe(
    'DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6Tlz' +
      'AC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN',
  )
  expect(await encrypt(subscription, new Uint8Array(3993))).toHaveLength(4096)
})

describe('scanning 3,000 announcements', () => {
  const sha256 = (data) => createHash('sha256').update(data).digest()
  const [view, spend] = [nobleK256.keygen(), nobleK256.keygen()]
  function pay() {
    const sender = createECDH('secp256k1')
    const ephemeralKey = sender.generateKeys(null, 'compressed')
    const tweak = sha256(sender.computeSecret(view.publicKey))
    const scalar = BigInt(`0x${hex(spend.secretKey)}`) + BigInt(`0x${hex(tweak)}`)
    const address = nobleK256.Point.BASE.multiply(nobleK256.Point.Fn.create(scalar)).toBytes()
    return { ephemeralKey, viewTag: tweak[0], address }
  }
  // Half of these strangers' keys are off the curve, and a few of their tags match by chance.
  const announcements = Array.from({ length: 3000 }, (_, index) => ({
    ephemeralKey: Uint8Array.of(2, ...sha256(String(index))),
    viewTag: index % 256,
    address: spend.publicKey,
  }))
  const paid = [0, 1234, 2999].map((index) => Object.assign(announcements[index], pay()))
  announcements[7] = { ...pay(), address: view.publicKey }

  test('in one call', () => {
    expect(load('./scan.js').scan(announcements, view.secretKey, spend.publicKey)).toEqual(paid)
  })

  test('in a pool', async () => {
    const { scanInPool } = load('./scan-in-pool.js')
    expect(await scanInPool(announcements, view.secretKey, spend.publicKey)).toEqual(paid)
  })
})

// The runtime checks put ./overlay.js over the real nostr-tools as well.
test.each([
  `import { build } from 'esbuild'
   import { overlay } from './esbuild-overlay.js'
   await build({ entryPoints: ['uses-noble.js'], bundle: true, format: 'esm', outdir: 'out', plugins: [overlay] })`,
  `import { build } from 'vite'
   import { overlay } from './vite-overlay.js'
   const lib = { entry: 'uses-noble.js', formats: ['es'], fileName: 'uses-noble' }
   await build({ logLevel: 'silent', build: { lib, outDir: 'out' }, plugins: [overlay] })`,
])('an overlay replaces the exchange and nothing else (%#)', async (bundle) => {
  const application = `export { schnorr, secp256k1 } from '@noble/curves/secp256k1.js'
    export { secp256k1 as fast } from 'curvewatt'`
  writeFileSync(join(folder, 'uses-noble.js'), application)
  const { stdout, stderr } = await run(`${bundle}
    const { schnorr, secp256k1, fast } = await import('./out/uses-noble.js')
    console.log(secp256k1.getSharedSecret === fast.getSharedSecret, typeof secp256k1.sign, typeof schnorr.sign)`)
  expect(stdout, stderr).toBe('true function function\n')
})

test('the example of the page on keys', async () => {
  const [own, peer] = [nodePair(p256), nodePair(p256)]
  const { secret, publicPem } = load('./exchange-keys.js').exchange(own.pem, peer.publicPem)
  const publicKey = createPublicKey(publicPem)
  expect(hex(secret)).toBe(hex(diffieHellman({ privateKey: peer.privateKey, publicKey })))
})

test('its example of KEM keys', () => {
  const { newKey, receive } = load('./kem-keys.js')
  const pem = newKey()
  const seed = Buffer.from(pem.replace(/-----.*/g, ''), 'base64').subarray(-64)
  const { cipherText, sharedSecret } = nobleMlKem.encapsulate(nobleMlKem.keygen(seed).publicKey)
  expect(hex(receive(pem, cipherText))).toBe(hex(sharedSecret))
})
