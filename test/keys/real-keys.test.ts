import { runInNewContext } from 'node:vm'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { p256, p521, x25519 } from '../../src/entries/index.js'
import { importKey } from '../../src/entries/keys.js'
import { allCurves } from '../../src/generated/all-curves.js'
import {
  bytes,
  cases,
  der,
  expectRefusal,
  hex,
  nodeEcdh,
  nodePair,
  openssl,
  opensslPath,
  sec1Cases,
} from './support.js'

const utf16be = (text) => Buffer.from(text, 'utf16le').swap16()
const base64 = (data) => Buffer.from(data).toString('base64')

/** What editors, shells and settings do to any text. */
const savings = {
  'as it is': (text) => text,
  'as bytes': (text) => Buffer.from(text),
  'with CRLF': (text) => Buffer.from(`${text}\n`.replaceAll('\n', '\r\n')),
  'with CR': (text) => text.replaceAll('\n', '\r'),
  'with a BOM': (text) => Buffer.from(`\ufeff${text}`),
  'with a BOM in a string': (text) => `\ufeff${text}`,
  'in UTF-16LE': (text) => Buffer.from(`\ufeff${text}\r\n`, 'utf16le'),
  'in UTF-16BE': (text) => utf16be(`\ufeff${text}`),
  'in UTF-16LE with no BOM': (text) => Buffer.from(text, 'utf16le'),
  'in UTF-16BE with no BOM': (text) => utf16be(text),
  indented: (text) => `\n${text.replace(/^/gm, ' \t ')}\n\n`,
  'on one line': (text) => text.replaceAll('\n', ' '),
  'in quotes': (text) => `'${text}'\n`,
  'as a JSON string': (text) => JSON.stringify(text),
}

describe.each(Object.entries(savings))('text %s', (_, save) => {
  test.each([p256, x25519])('holds a $name key', (curve) => {
    const { key, pem, pkcs8, privateKey } = nodePair(curve)
    const jwk = JSON.stringify(privateKey.export({ format: 'jwk' }), null, 2)
    for (const text of [pem, jwk, base64(pkcs8), hex(key.secretKey), base64(key.secretKey)]) {
      expect(importKey(curve, save(text), { type: 'secret' })).toStrictEqual(key)
    }
  })
})

test.each(
  Object.entries({
    'literal \\n': (pem) => pem.replaceAll('\n', '\\n'),
    'literal \\r\\n': (pem) => pem.replaceAll('\n', '\\r\\n'),
    'doubly escaped \\n': (pem) => pem.replaceAll('\n', '\\\\n'),
    'escaped slashes': (pem) => JSON.stringify(pem).replaceAll('/', '\\/'),
    'its whole line of an environment file': (pem) => `export KEY=${JSON.stringify(pem)}\n`,
    'JSON around it': (pem) => JSON.stringify({ id: 7, private_key: pem }),
    'no line breaks': (pem) => pem.replaceAll('\n', ''),
    'no-break spaces': (pem) => Buffer.from(pem.replace(/^/gm, '\u00a0')),
    'a Latin-1 comment': (pem) => Buffer.from(`Clé privée\n${pem}`, 'latin1'),
    'a wrong label': (pem) => pem.replaceAll('PRIVATE', 'EC PRIVATE'),
    'base64 around it': base64,
    'itself again': (pem) => pem + pem,
  }),
)('PEM with %s', (_, change) => {
  const { key, pem } = nodePair(p521)
  expect(importKey(allCurves, change(pem))).toStrictEqual(key)
})

describe.runIf(opensslPath).each(sec1Cases)('from openssl, on $name', ({ curve, namedCurve }) => {
  test('with text, parameters, a compressed point or no public part', () => {
    const { key, publicPart, pem, publicPem } = nodePair(curve)
    const inputs = [
      `${openssl(`ecparam -name ${namedCurve}`)}${pem}`,
      openssl('ec -text', pem),
      openssl('pkey -text', pem),
      openssl('ec -conv_form compressed', pem),
      openssl('ec -no_public -outform DER', pem),
      publicPem + pem,
    ]
    for (const input of inputs) expect(importKey(allCurves, input)).toStrictEqual(key)
    const compressed = openssl('ec -pubout -conv_form compressed', pem)
    expect(importKey(allCurves, compressed)).toStrictEqual(publicPart)
  })
})

test.runIf(opensslPath)('DER parameters before a key, and a certificate beside one', () => {
  const { key, pem, privateKey } = nodePair(p256)
  const parameters = openssl('ecparam -name prime256v1 -outform DER')
  const sec1 = privateKey.export({ type: 'sec1', format: 'der' })
  expect(importKey(allCurves, Buffer.concat([parameters, sec1]))).toStrictEqual(key)
  const bundle = openssl(
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=a -keyout -',
  )
  expect(String(bundle)).toContain('BEGIN CERTIFICATE')
  expect(importKey(p256, bundle)).toStrictEqual(importKey(p256, openssl('pkey', bundle)))
  const description = String(openssl('ec -text -noout', pem))
  expect(importKey(p256, /priv:(.*)pub:/s.exec(description)[1], { type: 'secret' })).toStrictEqual(
    key,
  )
})

describe.each(cases)('raw keys on $name', ({ curve, namedCurve }) => {
  const spellings = (raw) => [
    raw,
    raw.slice().buffer,
    hex(raw),
    `0x${hex(raw)}`,
    `0X${hex(raw).toUpperCase()}`,
    hex(raw).match(/../g).join(':'),
    hex(raw).match(/../g).join(' '),
    Buffer.from(`${hex(raw)}\n`),
    base64(raw),
    base64(raw).replaceAll('=', ''),
    Buffer.from(raw).toString('base64url'),
    base64(raw).replaceAll('+', '-').replaceAll('/', '_'),
  ]

  test('as bytes, hex and base64', () => {
    const { key, publicPart } = nodePair(curve)
    const known = namedCurve ? {} : { type: 'public' }
    for (const input of spellings(key.secretKey)) {
      expect(importKey(curve, input, { type: 'secret' })).toStrictEqual(key)
    }
    for (const input of spellings(key.publicKey)) {
      expect(importKey([curve], input, known)).toStrictEqual(publicPart)
    }
  })

  if (!namedCurve) return

  test('compressed, or short as Node gives them', () => {
    const secretKey = new Uint8Array(curve.lengths.secretKey).fill(7, 2)
    const ecdh = nodeEcdh(curve, secretKey)
    const publicKey = new Uint8Array(ecdh.getPublicKey())
    const short = ecdh.getPrivateKey()
    expect(short.length).toBe(secretKey.length - 2)
    expectRefusal(() => importKey(curve, short), 'wrong-length', /leading zeros.*pad: true/)
    for (const input of [...spellings(new Uint8Array(short)), hex(short).slice(1)]) {
      expect(importKey(curve, input, { type: 'secret', pad: true })).toStrictEqual({
        curve,
        publicKey,
        secretKey,
      })
    }
    const compressed = ecdh.getPublicKey(null, 'compressed')
    expect(importKey(curve, compressed, { pad: true })).toStrictEqual({ curve, publicKey })
  })
})

test('a compact key is read only when the caller says so', () => {
  const x = nodePair(p256).key.publicKey.subarray(1, 33)
  expectRefusal(() => importKey(p256, x, { type: 'public' }), 'wrong-length', /form: 'compact'/)
  const { publicKey } = importKey(p256, x, { form: 'compact' })
  expect([hex(publicKey.subarray(1, 33)), publicKey[64] & 1]).toEqual([hex(x), 0])
})

test('bytes of the right length are a raw key, even if they look like text or DER', () => {
  const lookAlikes = [
    Buffer.from('a'.repeat(32)),
    Buffer.from('{'.padEnd(31, ' ').concat('}')),
    bytes(der('30', der('02', '00'), der('04', '11'.repeat(25)))),
  ]
  const secrets = fc.sample(fc.uint8Array({ minLength: 32, maxLength: 32 }), {
    seed: 9,
    numRuns: 200,
  })
  for (const secretKey of [...lookAlikes, ...secrets]) {
    for (const input of [secretKey, hex(secretKey), `${base64(secretKey)}\n`]) {
      expect(hex(importKey(x25519, input, { type: 'secret' }).secretKey)).toBe(hex(secretKey))
    }
  }
})

test('base64 that begins with 0x is base64', () => {
  const text = `0xabcdef0123456789abcdef${'z'.repeat(18)}A=`
  const { publicKey } = importKey(x25519, text, { type: 'public' })
  expect(base64(publicKey)).toBe(text)
})

describe('DER and JWKs from other libraries', () => {
  const secretKey = new Uint8Array(32).fill(0x99, 1)
  const key = () => ({
    curve: p256,
    publicKey: new Uint8Array(nodeEcdh(p256, secretKey).getPublicKey()),
    secretKey,
  })
  const curveOid = der('06', '2a8648ce3d030107')
  const sec1 = (secret, ...rest) => der('30', '020101', der('04', secret), ...rest)
  const algorithm = (oid = '2a8648ce3d0201') => der('30', der('06', oid), curveOid)

  test('a secret that is short, or has a sign byte', () => {
    for (const secret of [hex(secretKey).slice(2), `00${hex(secretKey)}`]) {
      expect(importKey(allCurves, sec1(secret, der('a0', curveOid)))).toStrictEqual(key())
    }
    expect(importKey(p256, `00${hex(secretKey)}`, { type: 'secret' })).toStrictEqual(key())
  })

  test('SEC 1 with no curve takes the only one allowed', () => {
    expect(importKey(p256, sec1(hex(secretKey)))).toStrictEqual(key())
    expectRefusal(() => importKey(allCurves, sec1(hex(secretKey))), 'curve-needed')
    expectRefusal(() => importKey(x25519, sec1(hex(secretKey))), 'wrong-curve', /SEC 1 key/)
  })

  test('PKCS #8 with attributes, an outer public key, or the ECDH-only identifier', () => {
    const inner = der('04', sec1(hex(secretKey), der('a0', curveOid)))
    const usage = der('a0', der('30', der('06', '551d0f'), der('31', '03020008')))
    const outer = der('81', '00', hex(key().publicKey))
    expect(importKey(p256, der('30', '020101', algorithm(), inner, usage, outer))).toEqual(key())
    expect(importKey(p256, der('30', '020100', algorithm('2b8104010c'), inner))).toEqual(key())
  })

  test('a JWK with short or padded numbers, more members, no point, or in a set', () => {
    const { publicKey } = key()
    const [x, y] = [base64([0, ...publicKey.subarray(1, 33)]), base64(publicKey.subarray(33))]
    const short = { kty: 'EC', crv: 'P-256', d: base64(secretKey.subarray(1)) }
    const jwk = { ...short, x, y, kid: 'clé', ext: true, key_ops: ['deriveBits'] }
    expect(importKey(p256, jwk)).toStrictEqual(key())
    expect(importKey(p256, Buffer.from(JSON.stringify({ keys: [jwk] })))).toStrictEqual(key())
    expect(importKey(p256, { ...short, d: base64(secretKey) })).toStrictEqual(key())
    expect(importKey(p256, short, { pad: true })).toStrictEqual(key())
    expectRefusal(() => importKey(p256, short), 'truncated-key', /pad: true/)
  })
})

test('a JWK with text around it', () => {
  const { key, privateKey } = nodePair(p256)
  const jwk = JSON.stringify(privateKey.export({ format: 'jwk' }))
  for (const text of [`KEY='${jwk}'`, `// ours\n${jwk};`, `[${jwk}]`]) {
    expect(importKey(p256, text)).toStrictEqual(key)
  }
})

test("type 'public' leaves the secret behind", () => {
  const { pem, publicPart } = nodePair(p256)
  expect(importKey(p256, pem, { type: 'public' })).toStrictEqual(publicPart)
})

test.each([p256, x25519])('views and other realms are honoured, and copied, on $name', (curve) => {
  const { key, pkcs8, pem } = nodePair(curve)
  for (const content of [pkcs8, key.secretKey, Buffer.from(pem, 'utf16le')]) {
    const view = Buffer.from([0x30, 1, 2, ...content, 4]).subarray(3, -1)
    const foreign = runInNewContext('Uint8Array.from(content)', { content })
    for (const input of [view, foreign, foreign.buffer]) {
      const imported = importKey(curve, input, { type: 'secret' })
      if (input === view) view.fill(0)
      expect(imported).toStrictEqual(key)
      expect(imported.secretKey.buffer.byteLength).toBe(32)
    }
  }
})
