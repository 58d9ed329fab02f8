/** The files of docs/recipes.md that need other packages, from the packed package. */
import { deepStrictEqual, ok, strictEqual } from 'node:assert'
import {
  createECDH,
  createPublicKey,
  diffieHellman,
  generateKeyPairSync,
  hkdfSync,
  randomBytes,
} from 'node:crypto'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { gzipSync } from 'node:zlib'
import { Aes256Gcm, CipherSuite, HkdfSha512 } from '@hpke/core'
import elliptic from 'elliptic'
import { build } from 'esbuild'
import ece from 'http_ece'
import { wrapEvent } from 'nostr-tools/nip17'
import { generateSecretKey, getPublicKey } from 'nostr-tools/pure'
import type { Checks } from '../check.js'
import { dependents } from '../dependents.js'
import { run } from '../programs.js'

const recipe = async (file) => import(pathToFileURL(join((await dependents()).root, file)).href)

/** RFC 9180's ExtractAndExpand for DHKEM(X448, HKDF-SHA512), by Node's HKDF. */
function kemSecret(shared, context) {
  const labelled = (label, data) =>
    Buffer.concat([Buffer.from('HPKE-v1KEM'), Buffer.of(0, 0x21), Buffer.from(label), data])
  const info = Buffer.concat([Buffer.of(0, 64), labelled('shared_secret', context)])
  return Buffer.from(hkdfSync('sha512', labelled('eae_prk', shared), Buffer.alloc(0), info, 64))
}

export const checks: Checks = {
  async 'recipe: a Nostr inbox, built under the overlay'() {
    await run(process.execPath, ['build.js'], { cwd: (await dependents()).root })
    const { readInbox } = await recipe('out/inbox.js')
    const [own, sender] = [generateSecretKey(), generateSecretKey()]
    const wrapFor = (key, text) =>
      JSON.parse(JSON.stringify(wrapEvent(sender, { publicKey: getPublicKey(key) }, text)))
    const wraps = [
      wrapFor(own, 'hello'),
      wrapFor(sender, 'not yours'),
      { ...wrapFor(own, 'altered'), created_at: 1 },
    ]
    deepStrictEqual(
      readInbox(wraps, own).map((message) => message && [message.pubkey, message.content]),
      [[getPublicKey(sender), 'hello'], null, null],
    )
  },
  async 'recipe: create-ecdh under http_ece'() {
    const ours = (await recipe('push-keys.js')).newPushKey()
    const theirs = createECDH('prime256v1')
    theirs.generateKeys()
    const shared = { version: 'aes128gcm', authSecret: randomBytes(16) }
    for (const [from, to] of [
      [ours, theirs],
      [theirs, ours],
    ]) {
      const sealed = ece.encrypt(Buffer.from('hello'), {
        ...shared,
        privateKey: from,
        dh: to.getPublicKey(),
      })
      strictEqual(ece.decrypt(sealed, { ...shared, privateKey: to }).toString(), 'hello')
    }
    const absWorkingDir = (await dependents()).root
    const { outputFiles } = await build({
      absWorkingDir,
      entryPoints: ['push-keys.js'],
      bundle: true,
      format: 'esm',
      minify: true,
      write: false,
    })
    const kilobytes = gzipSync(outputFiles[0].contents).length / 1000
    ok(kilobytes < 50, 'forCurves must bundle no other curve')
    return `${kilobytes.toFixed(1)} kB gzipped`
  },
  async 'recipe: an HPKE KEM'() {
    const kem = new (await recipe('hpke.js')).DhkemX448()
    const suite = new CipherSuite({ kem, kdf: new HkdfSha512(), aead: new Aes256Gcm() })
    const pair = await kem.generateKeyPair()
    const { ct, enc } = await suite.seal(
      { recipientPublicKey: pair.publicKey },
      Buffer.from('hello'),
    )
    strictEqual(
      Buffer.from(await suite.open({ recipientKey: pair.privateKey, enc }, ct)).toString(),
      'hello',
    )

    const { privateKey, publicKey } = generateKeyPairSync('x448')
    const raw = Buffer.from(publicKey.export({ format: 'jwk' }).x, 'base64url')
    const sent = await kem.encap({
      recipientPublicKey: await kem.deserializePublicKey(new Uint8Array(raw).buffer),
    })
    const x = Buffer.from(sent.enc)
    const sender = createPublicKey({
      key: { kty: 'OKP', crv: 'X448', x: x.toString('base64url') },
      format: 'jwk',
    })
    const expected = kemSecret(
      diffieHellman({ privateKey, publicKey: sender }),
      Buffer.concat([x, raw]),
    )
    deepStrictEqual(Buffer.from(sent.sharedSecret), expected)
  },
  async 'recipe: leaving elliptic'() {
    const { derive, deriveAsElliptic } = await recipe('from-elliptic.js')
    const ec = new elliptic.ec('secp256k1')
    const peer = ec.keyFromPrivate('c0ffee'.repeat(10), 'hex').getPublic()
    let shortened = 0
    for (let k = 1; k <= 600; k++) {
      const own = ec.keyFromPrivate(k.toString(16), 'hex')
      const secret = own.derive(peer)
      const keys =
        k % 2
          ? [k.toString(16), peer.encode('hex')]
          : [own.getPrivate().toArray(), peer.encode('array', true)]
      deepStrictEqual(
        [[...derive(...keys)], [...deriveAsElliptic(...keys)]],
        [secret.toArray('be', 32), secret.toArray()],
      )
      if (secret.toArray().length < 32) shortened++
    }
    ok(shortened > 0, 'no secret with a leading zero was tried')
  },
}
