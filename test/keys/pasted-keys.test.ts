/** Keys as Nostr clients, wallets, age and oqs-provider write them. */
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { secp256k1 as noble } from '@noble/curves/secp256k1.js'
import { BIP32Factory } from 'bip32'
import { ECPairFactory, networks } from 'ecpair'
import { noteEncode, npubEncode, nsecEncode } from 'nostr-tools/nip19'
import * as tiny from 'tiny-secp256k1'
import { describe, expect, test } from 'vitest'
import { allKems } from '../../src/crypto/kem/all.js'
import { p256, secp256k1 } from '../../src/entries/index.js'
import { importKey } from '../../src/entries/keys.js'
import { allCurves } from '../../src/generated/all-curves.js'
import { runCli } from '../support/cli.js'
import { bytes, der, errorOf, expectRefusal, hex, succeeded } from './support.js'

const folder = fileURLToPath(new URL('pasted/', import.meta.url))
const stored = (name) => JSON.parse(readFileSync(folder + name, 'utf8'))
const everything = [...allCurves, ...allKems]

/** The ways in which one word reaches us. As bytes with a line end, an nsec has a seed's length. */
const pastings = (word) => [
  word,
  `  "${word}"\r\n`,
  Buffer.from(`${word}\n`),
  Buffer.from(`\uFEFF${word}\r\n`, 'utf16le'),
  `${word.slice(0, 30)}\n${word.slice(30)}`,
]

const secretKey = bytes('5a'.repeat(31).padEnd(64, '7'))
const key = { curve: secp256k1, secretKey, publicKey: noble.getPublicKey(secretKey, false) }
const x = key.publicKey.subarray(1, 33)
const [nsec, npub] = [nsecEncode(secretKey), npubEncode(hex(x))]
const wifs = [{}, { compressed: false }, { network: networks.testnet }].map((options) =>
  ECPairFactory(tiny).fromPrivateKey(secretKey, options).toWIF(),
)

test.each(Object.entries(stored('expected.json')))('%s', async (_, { args, prints }) => {
  expect(await runCli(args, { cwd: folder })).toEqual(succeeded(`${prints}\n`))
})

test('an nsec or a WIF key is a secret on secp256k1, with no options', () => {
  const words = [nsec, nsec.toUpperCase(), `N${nsec.slice(1)}`, ...wifs, `p2wpkh:${wifs[0]}`]
  for (const input of words.flatMap(pastings)) expect(importKey(everything, input)).toEqual(key)
  expectRefusal(() => importKey(p256, nsec), 'wrong-curve', /secp256k1/)
})

test('an npub is the point with the even y, and never a secret', () => {
  const publicKey = noble.Point.fromBytes(Uint8Array.of(2, ...x)).toBytes(false)
  for (const input of [npub, `nostr:${npub}`].flatMap(pastings)) {
    expect(importKey(everything, input)).toEqual({ curve: secp256k1, publicKey })
  }
  expectRefusal(() => importKey(secp256k1, npub, { type: 'secret' }), 'no-secret-key')
})

describe.each(['X25519', 'MLKEM768-X25519'])('age on %s', (name) => {
  const { identity, recipient } = stored('age.json')[name]
  const file = `# created: 2026-01-01T00:00:00Z\n# public key: ${recipient}\n${identity}\n`

  test("an identity has its recipient's public key", () => {
    const peer = importKey(everything, recipient)
    expect([peer.curve.name, peer.secretKey]).toEqual([name, undefined])
    for (const input of [file, Buffer.from(file), ...pastings(identity)]) {
      expect(importKey(everything, input, { type: 'secret' })).toMatchObject(peer)
    }
  })
})

test('a wrong or missing character is named, and the message quotes none of the key', () => {
  for (const word of [nsec, npub, wifs[0], stored('age.json').X25519.identity]) {
    const other = word[40] === word[41] ? word[42] : word[41]
    for (const middle of [other, '']) {
      const { code, message } = errorOf(() =>
        importKey(everything, word.slice(0, 40) + middle + word.slice(41)),
      )
      expect([code, message]).toEqual(['malformed-key', expect.stringContaining('checksum')])
      expect(message).not.toContain(word.slice(20, 28))
    }
  }
})

test('what cannot be used is refused by name', () => {
  const root = BIP32Factory(tiny).fromSeed(secretKey)
  const refusals = [
    [`${nsec}\n${nsecEncode(bytes('11'.repeat(32)))}`, 'several-keys', /several/],
    [`ncryptsec1${'q'.repeat(152)}`, 'encrypted-key', /nsec/],
    [noteEncode(hex(x)), 'not-a-key', /npub/],
    [root.toBase58(), 'unsupported-format', /BIP-32/],
    [root.neutered().toBase58(), 'unsupported-format', /BIP-32/],
    [`AGE-PLUGIN-YUBIKEY-1${'Q'.repeat(23)}`, 'unsupported-format', /plugin/],
    // These 43 letters are also the base64 of 32 bytes.
    ['zoo zoo zoo zoo zoo zoo zoo zoo wrong wrong wrong wolf', 'unsupported-format', /phrase/],
    [
      bytes(der('30', der('30', der('06', '2b0601050507063a')), der('03', '00', '11'.repeat(99)))),
      'unsupported-algorithm',
      /Bouncy Castle.*X-Wing/,
    ],
  ]
  for (const [input, code, message] of refusals) {
    expectRefusal(() => importKey(everything, input), code, message)
  }
})
