/** Keys as Apple, Java, Ethereum, WebAuthn and identity cards write them. */
import { createPrivateKey, generateKeyPairSync } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { describe, expect, test } from 'vitest'
import { findCurveName } from '../../src/catalog/names.js'
import { element } from '../../src/crypto/keys/der.js'
import { p256, secp256k1, x25519 } from '../../src/entries/index.js'
import { importKey } from '../../src/entries/keys.js'
import { allCurves } from '../../src/generated/all-curves.js'
import { runCli } from '../support/cli.js'
import {
  bytes,
  cases,
  der,
  errorOf,
  expectRefusal,
  hex,
  montgomeryCases,
  nodeEcdh,
  nodePair,
  openssl,
  opensslPath,
  sec1Cases,
} from './support.js'

const cwd = fileURLToPath(new URL('files', import.meta.url))
const expected = JSON.parse(readFileSync(`${cwd}/expected.json`, 'utf8'))

test.each(Object.entries(expected))('the commands read %s', async (_, { args, prints }) => {
  expect(await runCli(args, { cwd })).toEqual({ status: 0, stdout: `${prints}\n`, stderr: '' })
})

describe.each(sec1Cases)('raw coordinates on $name', ({ curve }) => {
  const { key, publicPart } = nodePair(curve)
  const xy = key.publicKey.subarray(1)
  const x963 = Uint8Array.of(...key.publicKey, ...key.secretKey)

  test('bare x and y', () => {
    for (const input of [xy, `0x${hex(xy)}`, Buffer.from(xy).toString('base64')]) {
      expect(importKey(curve, input)).toStrictEqual(publicPart)
      expect(importKey(curve, input, { type: 'public' })).toStrictEqual(publicPart)
    }
    expectRefusal(() => importKey(curve, xy, { type: 'secret' }), 'no-secret-key')
    expectRefusal(() => importKey(allCurves, xy), 'curve-needed')
    for (const type of [undefined, 'public']) {
      const damaged = xy.with(-1, xy.at(-1) ^ 2)
      expectRefusal(() => importKey(curve, damaged, { type }), 'wrong-length', /no valid point/)
    }
  })

  test("a secret's hex, given as bytes, has that length too and stays the secret", () => {
    expect(importKey(curve, Buffer.from(hex(key.secretKey)), { type: 'secret' })).toStrictEqual(key)
  })

  test('an X9.63 secret key', () => {
    expect(importKey(curve, x963)).toStrictEqual(key)
    expect(importKey(curve, hex(x963), { type: 'secret' })).toStrictEqual(key)
    expect(importKey(curve, x963, { type: 'public' })).toStrictEqual(publicPart)
    expectRefusal(() => importKey(allCurves, x963), 'curve-needed')
    expectRefusal(() => importKey(curve, x963.with(-1, x963.at(-1) ^ 2)), 'key-mismatch')
    expectRefusal(() => importKey(curve, x963.with(9, x963[9] ^ 2)), 'wrong-length', /X9\.63/)
  })
})

test.each(cases)('a $name file in hex or base64 is no raw key of any curve', ({ curve }) => {
  const { key, publicPart, pkcs8, spki } = nodePair(curve)
  for (const encoding of ['hex', 'base64', 'base64url']) {
    for (const end of ['', '\n', '\r\n']) {
      const read = (file) => importKey(allCurves, Buffer.from(file.toString(encoding) + end))
      expect([read(pkcs8), read(spki)]).toStrictEqual([key, publicPart])
    }
  }
})

describe('explicit parameters', () => {
  const explicitPair = (namedCurve) =>
    generateKeyPairSync('ec', { namedCurve, paramEncoding: 'explicit' })

  test.runIf(opensslPath).each(sec1Cases)('of $name are that curve', ({ curve, namedCurve }) => {
    const { key, publicPart, pem } = nodePair(curve)
    const explicit = openssl('pkey -ec_param_enc explicit', pem)
    const sec1 = openssl('ec -param_enc explicit -conv_form compressed -outform DER', pem)
    const parameters = openssl(`ecparam -name ${namedCurve} -param_enc explicit -no_seed`)
    for (const input of [explicit, sec1, `${parameters}${pem}`]) {
      expect(importKey(allCurves, input)).toStrictEqual(key)
    }
    expect(importKey(curve, openssl('pkey -pubout', explicit))).toStrictEqual(publicPart)
    expectRefusal(() => importKey(curve, parameters), 'not-a-key', /EC parameters/)
  })

  test.each(sec1Cases)('of $name with any byte changed are refused', ({ curve, namedCurve }) => {
    const spki = explicitPair(namedCurve).publicKey.export({ type: 'spki', format: 'der' })
    const end = spki.length - curve.lengths.publicKeyUncompressed - 4
    const accepted = []
    for (let index = 0; index < end; index++) {
      try {
        importKey(allCurves, Uint8Array.from(spki).with(index, spki[index] ^ 1))
        accepted.push(index)
      } catch (error) {
        expect(error.code).toMatch(/^[a-z-]+$/)
      }
    }
    // Only the seed may change: a string of 20 bytes, after the count of its unused bits.
    const seed = spki.subarray(0, end).indexOf(bytes('031500')) + 2
    expect(accepted).toEqual(seed < 2 ? [] : Array.from({ length: 21 }, (_, i) => seed + i))
  })

  test('name the one number that differs', () => {
    const { publicKey } = explicitPair('prime256v1')
    const spki = hex(publicKey.export({ type: 'spki', format: 'der' }))
    const generator = nodeEcdh(p256, bytes('01')).getPublicKey('hex')
    const changes = {
      field: ['022100ffffffff00000001', '022100ffffffff00000003'],
      'coefficient a': ['fffffffc0420', 'fffffffb0420'],
      'coefficient b': ['5ac635d8', '5ac635d9'],
      order: ['fc632551', 'fc632553'],
      cofactor: ['2551020101', '2551020102'],
      // The forgery of CVE-2020-0601: with the public key as generator, its secret is 1.
      generator: [generator, spki.slice(-130)],
    }
    for (const [what, [from, to]] of Object.entries(changes)) {
      const message = new RegExp(`those of P-256 but for the ${what}\\.`)
      expectRefusal(() => importKey(p256, spki.replace(from, to)), 'explicit-curve', message)
    }
    expectRefusal(() => importKey(secp256k1, spki), 'wrong-curve', /on the curve P-256/)
  })

  test('may leave the cofactor out', () => {
    const pem = explicitPair('secp256k1').publicKey.export({ type: 'spki', format: 'der' })
    const [, algorithm, numbers, point] =
      /(06072a8648ce3d0201)3081..(.*)020101(034200.{130})$/.exec(hex(pem))
    const input = der('30', der('30', algorithm, der('30', numbers)), point)
    expect(hex(importKey(allCurves, input).publicKey)).toBe(point.slice(6))
  })
})

describe('BER', () => {
  const indefinite = (tag, ...contents) => `${tag}80${contents.join('')}0000`
  const padded = (tag, ...contents) => {
    const content = contents.join('')
    return `${tag}84${(content.length / 2).toString(16).padStart(8, '0')}${content}`
  }
  const halves = (digits) => [digits.slice(0, 10), digits.slice(10)]
  const segments = (wrap, digits) => wrap('24', ...halves(digits).map((half) => der('04', half)))
  const bitSegments = (digits) => halves(digits).map((half) => der('03', '00', half))

  test.each(cases)('a $name secret key in each of its spellings', ({ curve, namedCurve }) => {
    const { key, spki } = nodePair(curve)
    const [secret, point] = [hex(key.secretKey), hex(key.publicKey)]
    const identifiers = /^30(?:81)?..30..(.*)03(?:81)?..00$/.exec(hex(spki).replace(point, ''))[1]
    for (const wrap of [indefinite, padded, der]) {
      const publicField = wrap(
        'a1',
        wrap === der ? wrap('23', ...bitSegments(point)) : der('03', '00', point),
      )
      const inner = namedCurve
        ? wrap('30', '020101', segments(wrap, secret), publicField)
        : segments(wrap, secret)
      const fields = [wrap('30', identifiers), segments(wrap, inner)]
      const file = bytes(wrap('30', '020100', ...fields))
      expect(importKey(allCurves, file)).toStrictEqual(key)
      // OpenSSL agrees that these are the key. It cannot join the segments of a bit string.
      if (wrap !== der) {
        const opened = createPrivateKey({ key: file, format: 'der', type: 'pkcs8' })
        expect(importKey(curve, opened.export({ type: 'pkcs8', format: 'der' }))).toStrictEqual(key)
      }

      const withPublicKey = (digits) =>
        wrap('30', '020101', ...fields, wrap('a0'), wrap('a1', ...bitSegments(digits)))
      expect(importKey(curve, withPublicKey(point))).toStrictEqual(key)
      const other = hex(nodePair(curve).key.publicKey)
      expectRefusal(() => importKey(curve, withPublicKey(other)), 'key-mismatch')
    }
  })

  test('a key that is cut anywhere is truncated', () => {
    const file = readFileSync(`${cwd}/x25519-ber.der`)
    for (let length = 12; length < file.length; length++) {
      const cut = file.subarray(0, length)
      expectRefusal(() => importKey(x25519, cut, { type: 'secret' }), 'truncated-key')
    }
  })

  test('nesting has a limit, a value needs a length, and segments are of one type', () => {
    const opening = '020100300506032b656e'
    const refuses = (secret, message) =>
      expectRefusal(
        () => importKey(x25519, bytes(indefinite('30', opening, secret))),
        'malformed-key',
        message,
      )
    refuses('2480'.repeat(15_000) + '0000'.repeat(15_000), /nested too deeply/)
    refuses(
      Array(900)
        .fill()
        .reduce((inner) => der('24', inner), '0400'),
      /nested too deeply/,
    )
    refuses('04800000', /no length/)
    refuses(indefinite('24', '020101'), /another type/)
  })
})

test.each([0, 127, 128, 255, 256, 65_535, 65_536])(
  'the DER writer spells the length %i',
  (size) => {
    const head = {
      0: '0400',
      127: '047f',
      128: '048180',
      255: '0481ff',
      256: '04820100',
      65535: '0482ffff',
      65536: '0483010000',
    }[size]
    expect(hex(element(4, new Uint8Array(size)))).toBe(head + '00'.repeat(size))
  },
)

test.each(montgomeryCases)("Java 11's $name keys", ({ curve }) => {
  const { key, publicPart, spki } = nodePair(curve)
  const algorithm = der('30', hex(spki.subarray(4, 9)), '0500')
  const pkcs8 = (secret) => der('30', '020100', algorithm, der('04', secret))
  const secret = hex(key.secretKey)
  expect(importKey(allCurves, pkcs8(secret))).toStrictEqual(key)
  expect(importKey(allCurves, pkcs8(der('04', secret)))).toStrictEqual(key)
  const publicFile = der('30', algorithm, der('03', '00', hex(key.publicKey)))
  expect(importKey(allCurves, publicFile)).toStrictEqual(publicPart)
  const lookAlike = der('04', secret.slice(4))
  expect(hex(importKey(curve, pkcs8(lookAlike)).secretKey)).toBe(lookAlike)
})

describe('COSE keys', () => {
  /** The CBOR of each curve's number in IANA's registry. */
  const numbers = {
    'P-256': '01',
    'P-384': '02',
    'P-521': '03',
    X25519: '04',
    X448: '05',
    secp256k1: '08',
    brainpoolP256r1: '190100',
    brainpoolP384r1: '190102',
    brainpoolP512r1: '190103',
  }
  const string = (data) => `58${data.length.toString(16)}${hex(data)}`
  const map = (...pairs) => bytes(`a${pairs.length}${pairs.join('')}`)

  test.each(cases.filter(({ name }) => numbers[name]))('on $name', ({ curve, name }) => {
    const { key, publicPart } = nodePair(curve)
    const size = curve.lengths.secretKey
    const isOkp = findCurveName(name).kind === 'montgomery'
    const head = [isOkp ? '0101' : '0102', `20${numbers[name]}`]
    const x = `21${string(isOkp ? key.publicKey : key.publicKey.subarray(1, 1 + size))}`
    const point = isOkp ? [x] : [x, `22${string(key.publicKey.subarray(1 + size))}`]
    const secret = `23${string(key.secretKey)}`
    const extras = ['024101', '033818', '04820708']
    expect(importKey(allCurves, map(...head, ...point))).toStrictEqual(publicPart)
    expect(importKey(allCurves, map(...head, ...point, secret))).toStrictEqual(key)
    expect(importKey(curve, map(...head, secret))).toStrictEqual(key)
    expect(importKey(curve, map(secret, ...extras, ...point, ...head))).toStrictEqual(key)
    if (isOkp) return
    const parity = key.publicKey.at(-1) & 1 ? '22f5' : '22f4'
    expect(importKey(curve, map(...head, x, parity))).toStrictEqual(publicPart)
    expectRefusal(() => importKey(curve, map(...head, x)), 'malformed-key', /has no y/)
  })

  test('that are of another kind, damaged or cut', () => {
    const x = `21${string(new Uint8Array(32))}`
    const refuses = (input, ...rest) => expectRefusal(() => importKey(allCurves, input), ...rest)
    refuses(map('0101', '0327', '2006', x), 'unsupported-algorithm', /Ed25519/)
    refuses(
      map('0103', '03390100', `20590100${'c3'.repeat(256)}`, '2143010001'),
      'unsupported-algorithm',
      /RSA/,
    )
    refuses(map('0102', '20190101', x), 'unknown-curve', /brainpoolP320r1/)
    refuses(map('0102', '2004', x), 'malformed-key', /does not go with X25519/)
    refuses(map('0101', '2004', x, x), 'truncated-key', /COSE/)
    const file = Buffer.from(readFileSync(`${cwd}/cose.txt`, 'utf8'), 'base64url')
    for (let length = 10; length < file.length; length++) {
      const error = errorOf(() => importKey(p256, file.subarray(0, length), { pad: true }))
      expect(error.code).toBe('truncated-key')
    }
  })
})
