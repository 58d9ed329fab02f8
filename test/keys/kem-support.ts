import * as nobleHybrid from '@noble/post-quantum/hybrid.js'
import * as nobleMlKem from '@noble/post-quantum/ml-kem.js'
import { expect } from 'vitest'
import { findKemName } from '../../src/catalog/kems.js'
import { allKems } from '../../src/crypto/kem/all.js'
import { exportKey, importKey } from '../../src/entries/keys.js'
import { bytes, der, hex } from './support.js'

const nobleKems = { ...nobleMlKem, ...nobleHybrid }
const base64url = (data) => Buffer.from(data).toString('base64url')

/** RFC 9935's identifiers end in these arcs. */
const lastArcs = { 'ML-KEM-512': '01', 'ML-KEM-768': '02', 'ML-KEM-1024': '03' }

/** A key from noble, and its files written apart from the product's own encoder. */
function kemCase(kem) {
  const { name } = kem
  const { id, kind } = findKemName(name)
  const noble = nobleKems[id]
  const seed = Uint8Array.from({ length: noble.lengths.seed }, (_, index) => 7 * index + 200)
  const pair = noble.keygen(seed)
  const [publicKey, secretKey] = [pair.publicKey, pair.secretKey].map((key) => new Uint8Array(key))
  const algorithm = der('30', der('06', '6086480165030404', lastArcs[name]))
  const pkcs8 = (...secret) => bytes(der('30', '020100', algorithm, der('04', ...secret)))
  const files = kind === 'ml-kem' && {
    spki: bytes(der('30', algorithm, der('03', '00', hex(publicKey)))),
    seed: pkcs8(der('80', hex(seed))),
    expanded: pkcs8(der('04', hex(secretKey))),
    both: pkcs8(der('30', der('04', hex(seed)), der('04', hex(secretKey)))),
  }
  const publicPart = { curve: kem, publicKey }
  const publicJwk = { kty: 'AKP', alg: name, pub: base64url(publicKey) }
  const jwk = { ...publicJwk, priv: base64url(seed) }
  const key = { ...publicPart, secretKey, seed }
  return { kem, name, noble, key, publicPart, jwk, publicJwk, files, pkcs8 }
}

export const kemCases = allKems.map(kemCase)
export const mlKemCases = kemCases.filter(({ files }) => files)
export const hybridCases = kemCases.filter(({ files }) => !files)

/**
 * Runs in Node or in a page, so bytes travel as arrays. Reads our keys and writes them again, opens
 * our ciphertext, encapsulates to our key, and makes a key of its own.
 */
async function inWebCrypto({ name, ours, cipherText }) {
  const { subtle } = crypto
  const list = (buffer) => [...new Uint8Array(buffer)]
  const isSecret = (format) => ['jwk', 'pkcs8', 'raw-seed'].includes(format)
  const write = async (format, key) =>
    format === 'jwk' ? subtle.exportKey(format, key) : list(await subtle.exportKey(format, key))
  const own = await subtle.generateKey(name, true, ['encapsulateBits', 'decapsulateBits'])
  const results = {}
  for (const [format, file] of Object.entries(ours)) {
    const usages = [isSecret(format) ? 'decapsulateBits' : 'encapsulateBits']
    const data = format === 'jwk' ? file : Uint8Array.from(file)
    const key = await subtle.importKey(format, data, name, true, usages)
    const sent = !isSecret(format) && (await subtle.encapsulateBits(name, key))
    results[format] = {
      again: await write(format, key),
      own: await write(format, isSecret(format) ? own.privateKey : own.publicKey),
      cipherText: sent ? list(sent.ciphertext) : cipherText,
      secret: list(
        sent
          ? sent.sharedKey
          : await subtle.decapsulateBits(name, key, Uint8Array.from(cipherText)),
      ),
    }
  }
  return results
}

/** `evaluate(inWebCrypto, argument)` runs that function where the WebCrypto under test is. */
export async function expectAgreementWithWebCrypto({ kem, name, files }, evaluate) {
  const key = importKey(kem, crypto.getRandomValues(new Uint8Array(kem.lengths.seed)), {
    type: 'secret',
  })
  const ours = {
    jwk: exportKey(key, 'jwk-secret'),
    'raw-seed': [...key.seed],
    'raw-public': [...key.publicKey],
    ...(files && { pkcs8: [...exportKey(key, 'pkcs8')], spki: [...exportKey(key, 'spki')] }),
  }
  const cipherText = [...kem.encapsulate(key.publicKey).cipherText]
  const results = await evaluate(inWebCrypto, { name, ours, cipherText })
  expect(Object.keys(results)).toEqual(Object.keys(ours))
  for (const [format, { again, own, cipherText, secret }] of Object.entries(results)) {
    expect(again, format).toMatchObject(ours[format])
    expect([...kem.decapsulate(Uint8Array.from(cipherText), key.secretKey)], format).toEqual(secret)
    const isPublic = format === 'spki' || format === 'raw-public'
    const type = format === 'raw-seed' ? 'secret' : undefined
    const theirs = importKey(kem, format === 'jwk' ? own : Uint8Array.from(own), { type })
    expect([...theirs.publicKey], format).toEqual(results['raw-public'].own)
    expect(theirs.seed && [...theirs.seed], format).toEqual(
      isPublic ? undefined : results['raw-seed'].own,
    )
  }
}
