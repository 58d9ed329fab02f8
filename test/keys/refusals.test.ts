import { generateKeyPairSync } from 'node:crypto'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { p256, p384, secp256k1 } from '../../src/entries/index.js'
import { exportKey, importKey } from '../../src/entries/keys.js'
import { allCurves } from '../../src/generated/all-curves.js'
import { scratchPath } from '../support/cli.js'
import {
  cases,
  der,
  errorOf,
  expectRefusal,
  hex,
  montgomeryCases,
  nodePair,
  openssl,
  opensslPath,
} from './support.js'

/** The refusal is the same with one curve allowed as with all. */
function refuses(input, code, message) {
  expectRefusal(() => importKey(p256, input), code, message)
  expectRefusal(() => importKey(allCurves, input), code, message)
}

describe.each(['pem', 'der'] as const)('in %s', (format) => {
  test('an encrypted key', () => {
    const { privateKey } = nodePair(p256)
    const options = { format, cipher: 'aes-128-cbc', passphrase: 'word' }
    for (const type of format === 'pem' ? ['pkcs8', 'sec1'] : ['pkcs8']) {
      refuses(privateKey.export({ ...options, type }), 'encrypted-key', /is encrypted.*openssl/)
    }
  })

  test.each([
    ['rsa', 'an RSA key', { modulusLength: 1024 }],
    ['ed25519', 'an Ed25519 key', {}],
    ['ed448', 'an Ed448 key', {}],
  ])('a key of type %s', (algorithm, phrase, options) => {
    const { privateKey, publicKey } = generateKeyPairSync(algorithm, options)
    const inputs = [
      privateKey.export({ format, type: 'pkcs8' }),
      publicKey.export({ format, type: 'spki' }),
      privateKey.export({ format: 'jwk' }),
    ]
    if (algorithm === 'rsa') {
      inputs.push(...[privateKey, publicKey].map((key) => key.export({ format, type: 'pkcs1' })))
    }
    for (const input of inputs) refuses(input, 'unsupported-algorithm', phrase)
  })

  test.each([
    ['brainpoolP256t1', 'unknown-curve', /unknown.*brainpoolP256t1/, 'named'],
    ['secp160k1', 'unknown-curve', /unknown.*1\.3\.132\.0\.9\./, 'named'],
    ['secp224r1', 'explicit-curve', /explicit curve parameters.*no supported/, 'explicit'],
  ])('a key on %s: %s', (namedCurve, code, message, paramEncoding) => {
    const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve, paramEncoding })
    refuses(privateKey.export({ format, type: 'pkcs8' }), code, message)
    refuses(privateKey.export({ format, type: 'sec1' }), code, message)
    refuses(publicKey.export({ format, type: 'spki' }), code, message)
  })

  test.runIf(opensslPath)('a certificate, a request, or parameters alone', () => {
    const key = scratchPath('key.pem', nodePair(p256).pem)
    const request = `req -new -subj /CN=a -outform ${format}`
    refuses(openssl(`${request} -x509 -key`, '', key), 'not-a-key', /is a certificate, not/)
    refuses(openssl(`${request} -key`, '', key), 'not-a-key', /is a certificate request/)
    refuses(openssl(`ecparam -name prime256v1 -outform ${format}`), 'not-a-key', /EC parameters/)
  })
})

describe.runIf(opensslPath)('with openssl', () => {
  test('a PKCS #12 bundle, or a description of a key', () => {
    const { pem } = nodePair(p256)
    const bundle = openssl(
      'pkcs12 -export -nocerts -passout pass:a -inkey',
      '',
      scratchPath('k', pem),
    )
    refuses(bundle, 'unsupported-format', /PKCS #12/)
    refuses(openssl('pkey -text -noout', pem), 'not-a-key', /-noout/)
  })

  test('parameters of another curve than the key', () => {
    const input = `${openssl('ecparam -name secp384r1')}${nodePair(p256).pem}`
    refuses(input, 'curve-mismatch', /two different curves: P-384 and P-256/)
  })
})

test('a key on a curve that is not allowed', () => {
  const { pem, spki, privateKey } = nodePair(secp256k1)
  for (const input of [pem, spki, privateKey.export({ format: 'jwk' })]) {
    expectRefusal(
      () => importKey([p256, p384], input),
      'wrong-curve',
      /secp256k1, not on P-256 or P-384/,
    )
  }
})

test('PKCS #8 whose inner key names another curve', () => {
  const inner = nodePair(secp256k1).privateKey.export({ type: 'sec1', format: 'der' })
  const algorithm = der('30', der('06', '2a8648ce3d0201'), der('06', '2a8648ce3d030107'))
  const input = der('30', '020100', algorithm, der('04', hex(inner)))
  refuses(input, 'curve-mismatch', /two different curves: P-256 and secp256k1/)
})

test.each(cases)(
  'a public part that is not that of the secret, on $name',
  ({ curve, namedCurve }) => {
    const [own, other] = [nodePair(curve), nodePair(curve)]
    const mixed = { ...own.key, publicKey: other.key.publicKey }
    const inputs: unknown[] = [own.pem + other.publicPem]
    if (namedCurve) {
      inputs.push(hex(own.pkcs8).replace(hex(own.key.publicKey), hex(other.key.publicKey)))
    }
    if (!namedCurve || curve === p256) {
      const [{ d }, jwk] = [own.privateKey, other.publicKey].map((key) =>
        key.export({ format: 'jwk' }),
      )
      inputs.push({ ...jwk, d })
    }
    for (const input of inputs) {
      expectRefusal(() => importKey(curve, input), 'key-mismatch', /does not match the secret/)
    }
    expectRefusal(() => exportKey(mixed, 'pkcs8'), 'key-mismatch')
    expectRefusal(() => importKey(curve, own.pem + other.pem), 'several-keys')
    expectRefusal(() => importKey(curve, own.publicPem + other.publicPem), 'several-keys')
  },
)

test.each([p256, ...montgomeryCases.map(({ curve }) => curve)])(
  'a $name file cut at any length',
  (curve) => {
    const { pem, publicPem, pkcs8, spki, privateKey } = nodePair(curve)
    const jwk = JSON.stringify(privateKey.export({ format: 'jwk' }))
    for (const file of [pem.trim(), publicPem.trim(), jwk, pkcs8, spki].map((f) =>
      Buffer.from(f),
    )) {
      for (let length = 1; length < file.length; length++) {
        const error = errorOf(() => importKey(curve, file.subarray(0, length), { type: 'secret' }))
        expect(error.code).toEqual(length < 12 ? expect.any(String) : 'truncated-key')
      }
    }
  },
)

test('PEM that has lost a line or its beginning', () => {
  const lines = nodePair(p256).pem.split('\n')
  for (const lost of [0, 3, 4]) {
    refuses(lines.filter((_, index) => index !== lost).join('\n'), 'truncated-key', /truncated/)
  }
})

test('damaged keys', () => {
  const { pem, spki, key, privateKey } = nodePair(p256)
  const jwk = privateKey.export({ format: 'jwk' })
  refuses(pem.replace('MIG', 'M*G'), 'malformed-key', /not base64/)
  refuses(pem.replace('END PRIVATE', 'END PUBLIC'), 'malformed-key', /different labels/)
  refuses(`308159${hex(spki).slice(4)}`, 'malformed-key', /length is not in DER form/)
  refuses(der('30', hex(spki).slice(4), '0500'), 'malformed-key', /does not belong/)
  refuses(hex(spki).slice(0, -64) + hex(spki).slice(-128, -64), 'not-on-curve', /not on the curve/)
  refuses({ ...jwk, y: undefined }, 'malformed-key', /no "y"/)
  refuses({ ...jwk, x: 7 }, 'malformed-key', /"x" is not base64url/)
  refuses({ ...jwk, x: `B${'A'.repeat(43)}` }, 'malformed-key', /too long/)
  refuses({ ...jwk, d: `B${'A'.repeat(43)}` }, 'wrong-length', /too long/)
  refuses({ ...jwk, d: 'AA' }, 'invalid-secret-key', /out of range/)
  refuses({ ...jwk, kty: 'OKP' }, 'malformed-key', /"kty" must be "EC"/)
  refuses({ ...jwk, crv: 'P-224' }, 'unknown-curve', /"P-224"/)
  refuses({ ...jwk, kty: 'ec' }, 'unsupported-algorithm', /"EC" or "OKP", not "ec"/)
  refuses(pem.repeat(200), 'several-keys', /several keys/)
  refuses({ keys: [jwk, jwk] }, 'several-keys', /2 keys/)
  expectRefusal(() => importKey(p256, 'ff'.repeat(32), { type: 'secret' }), 'invalid-secret-key')
  expectRefusal(() => importKey(p256, `0x${hex(key.secretKey).slice(1)}g`), 'malformed-key', /hex/)
})

test('what is no key at all', () => {
  for (const input of ['', ' \n', new Uint8Array()]) refuses(input, 'not-a-key', /empty/)
  refuses('Dear Bob, here is my key.', 'not-a-key', /not PEM, a JWK, hex or base64/)
  refuses({ name: 'a' }, 'not-a-key', /no "kty"/)
  refuses('ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 a@b', 'unsupported-format', /SSH/)
  refuses('---- BEGIN SSH2 PUBLIC KEY ----\nAAAA', 'unsupported-format', /SSH/)
  for (const input of [7, null, undefined, [1, 2]]) refuses(input, 'wrong-type', /must be text/)
  refuses(nodePair(p256).privateKey, 'wrong-type', /KeyObject. Export it/)
})

test('a raw key is never guessed at', () => {
  const { key, publicPem } = nodePair(p256)
  expectRefusal(() => importKey([p256, p384], key.secretKey), 'curve-needed', /single curve/)
  for (const { curve } of montgomeryCases) {
    const { secretKey } = nodePair(curve).key
    expectRefusal(() => importKey(curve, secretKey), 'type-needed', /type: 'secret'/)
  }
  for (const input of [key.publicKey, publicPem]) {
    expectRefusal(() => importKey(p256, input, { type: 'secret' }), 'no-secret-key', /public key/)
  }
})

test('wrong calls', () => {
  const { pem, key, publicPart } = nodePair(p256)
  for (const curve of ['P-256', undefined, [], [p256, null]]) {
    expectRefusal(() => importKey(curve, pem), 'wrong-type', /curve/)
  }
  expectRefusal(() => importKey(p256, pem, 'secret'), 'wrong-type', /options/)
  expectRefusal(() => importKey(p256, pem, { type: 'private' }), 'invalid-option', /'secret' or/)
  expectRefusal(() => exportKey(key, 'constructor'), 'invalid-option', /spki, pkcs8/)
  expectRefusal(() => exportKey(p256.keygen(), 'jwk-secret'), 'wrong-type', /curve: p256/)
  expectRefusal(() => exportKey({ curve: p256 }, 'jwk-secret'), 'not-a-key')
  expectRefusal(() => exportKey(publicPart, 'pkcs8-pem'), 'no-secret-key')
  for (const { curve, name } of montgomeryCases) {
    const message = new RegExp(`^${name} keys .* PKCS #8`)
    expectRefusal(() => exportKey(nodePair(curve).key, 'sec1'), 'unsupported-format', message)
  }
})

test('input over 64 kB is refused, and 64 kB is not', () => {
  const { pem, key } = nodePair(p256)
  const full = pem.padEnd(65_536)
  expect(importKey(p256, Buffer.from(full))).toStrictEqual(key)
  const jwk = { kty: 'EC', crv: 'P-256', d: 'A'.repeat(70_000) }
  for (const input of [`${full} `, Buffer.from(`${full} `), new ArrayBuffer(1e7), jwk]) {
    refuses(input, 'key-too-large', /over 64 kB/)
  }
})

test('any damage gives the same key or a coded error, which never quotes the secret', () => {
  const { key, pem, pkcs8, privateKey } = nodePair(p256)
  const jwk = privateKey.export({ format: 'jwk' })
  const files = [pem, pkcs8, JSON.stringify(jwk)].map((file) => Buffer.from(file))
  const edit = fc.tuple(fc.nat(), fc.nat(2), fc.uint8Array({ maxLength: 2 }))
  const property = fc.property(fc.nat(2), edit, (which, [place, dropped, added]) => {
    const file = [...files[which]]
    file.splice(place % file.length, dropped, ...added)
    let imported: unknown
    try {
      imported = importKey(p256, Uint8Array.from(file), { type: 'secret' })
    } catch (error) {
      expect(error.code).toMatch(/^[a-z-]+$/)
      expect(error.cause).toBeUndefined()
      expect(error.message).not.toContain(jwk.d.slice(8, 16))
      return
    }
    expect(imported).toStrictEqual(key)
  })
  fc.assert(property, { seed: 9, numRuns: 2000 })
})
