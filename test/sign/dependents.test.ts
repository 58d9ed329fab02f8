/** bip32, ecpair and bitcoinjs-lib with `curvewatt/tiny-secp256k1` for their `ecc`. */
import { pbkdf2Sync } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { BIP32Factory } from 'bip32'
import * as bitcoin from 'bitcoinjs-lib'
import { ECPairFactory } from 'ecpair'
import { buildSync } from 'esbuild'
import * as theirs from 'tiny-secp256k1'
import { expect, test } from 'vitest'
import * as ours from '../../src/entries/tiny-secp256k1.js'
import { writeCodeBlocks } from '../recipes/code-blocks.js'
import { fromHex } from '../support/bytes.js'
import { scratchPath } from '../support/cli.js'
import { seeded } from './support.js'

test('bip32 derives the last key of test vector 1 of BIP-32, from secret and public parents', () => {
  const root = BIP32Factory(ours).fromSeed(fromHex('000102030405060708090a0b0c0d0e0f'))
  const parent = root.derivePath("m/0'/1/2'")
  const children = [parent.derivePath('2/1000000000'), parent.neutered().derivePath('2/1000000000')]
  for (const child of children) {
    expect(child.neutered().toBase58()).toBe(
      'xpub6H1LXWLaKsWFhvm6RVpEL9P4KfRZSW7abD2ttkWP3SSQvnyA8FSVqNTEcYFgJS2UaFcxupHiYkro49S8yGasTvXEYBVPamhGW6cFJodrTHy',
    )
  }
})

test('ecpair reads, signs, verifies and tweaks as it does with tiny-secp256k1', () => {
  const [made, expected] = [ours, theirs].map((ecc) => {
    const ECPair = ECPairFactory(ecc)
    const wif = ECPair.fromPrivateKey(seeded('key'), { compressed: false }).toWIF()
    const [pair, hash] = [ECPair.fromWIF(wif), seeded('hash')]
    const watcher = ECPair.fromPublicKey(pair.publicKey)
    expect(watcher.verify(hash, pair.sign(hash))).toBe(true)
    expect(watcher.verifySchnorr(hash, pair.signSchnorr(hash))).toBe(true)
    expect(watcher.verify(seeded('other'), pair.sign(hash))).toBe(false)
    const lowR = [1, 2, 3, 4].map((i) => pair.sign(seeded(i), true))
    return [pair.publicKey, lowR, pair.tweak(hash).privateKey, watcher.tweak(hash).publicKey]
  })
  expect(made).toEqual(expected)
})

/** Spends a SegWit and a Taproot output of one wallet, and checks the signatures with `checker`. */
function spend(ecc, checker) {
  bitcoin.initEccLib(ecc)
  const root = BIP32Factory(ecc).fromSeed(seeded('wallet', 64))
  const [segwit, taproot] = [84, 86].map((purpose) => root.derivePath(`m/${purpose}'/0'/0'/0/0`))
  const tapInternalKey = taproot.publicKey.slice(1)
  const payments = [
    bitcoin.payments.p2wpkh({ pubkey: segwit.publicKey }),
    bitcoin.payments.p2tr({ internalPubkey: tapInternalKey }),
  ]
  const psbt = new bitcoin.Psbt()
  for (const [index, { output: script }] of payments.entries()) {
    const input = { hash: seeded('funding'), index, witnessUtxo: { script, value: 50_000n } }
    psbt.addInput(index === 0 ? input : { ...input, tapInternalKey })
  }
  psbt.addOutput({ address: payments[1].address, value: 99_000n })
  psbt.signInput(0, segwit)
  psbt.signInput(1, taproot.tweak(bitcoin.crypto.taggedHash('TapTweak', tapInternalKey)))
  const holds = (key, hash, signature) =>
    (key.length === 32 ? checker.verifySchnorr : checker.verify)(hash, key, signature)
  expect(psbt.validateSignaturesOfAllInputs(holds)).toBe(true)
  return psbt.finalizeAllInputs().extractTransaction().toHex()
}

test('bitcoinjs-lib builds the same transaction as with tiny-secp256k1', () => {
  expect(spend(ours, theirs)).toBe(spend(theirs, ours))
})

test('the examples of signatures in docs/api.md run', () => {
  const folder = scratchPath('signatures')
  mkdirSync(folder)
  const pathOf = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url))
  const entryPoints = writeCodeBlocks('api.md#Signatures', folder)
  expect(entryPoints).toEqual(['schnorr.js', 'wallet.js'])
  buildSync({
    absWorkingDir: folder,
    entryPoints,
    alias: { curvewatt: pathOf('src/entries') },
    nodePaths: [pathOf('node_modules')],
    bundle: true,
    format: 'cjs',
    outdir: 'built',
    outExtension: { '.js': '.cjs' },
  })
  const load = (name) => createRequire(import.meta.url)(join(folder, 'built', `${name}.cjs`))
  expect(load('schnorr')).toMatchObject({ holds: true, allHold: false, invalid: [1] })
  // The first address of BIP-86's test vector, whose seed comes from this phrase by BIP-39.
  const seed = pbkdf2Sync(`${'abandon '.repeat(11)}about`, 'mnemonic', 2048, 64, 'sha512')
  expect(load('wallet').taprootAddress(seed)).toBe(
    'bc1p5cyxnuxmeuwuvkwfem96lqzszd02n6xdcjrs20cac6yqjjwudpxqkedrcr',
  )
})
