/** Every call is made on ours and on node:crypto's, which must give the same or throw the same code. */
import * as node from 'node:crypto'
import { createRequire } from 'node:module'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { curveNames } from '../../src/catalog/names.js'
import * as ours from '../../src/entries/create-ecdh.js'
import { p256 } from '../../src/entries/index.js'
import { thrownBy } from '../support/bytes.js'

afterEach(() => vi.unstubAllGlobals())

const names = curveNames
  .filter(({ kind }) => kind !== 'montgomery')
  .map(({ name, aliases }) => [name, ...aliases].find((each) => node.getCurves().includes(each)))

const formats = [undefined, 'compressed', 'uncompressed', 'hybrid']
const lossless = ['hex', 'base64', 'base64url', 'latin1', 'binary']

function outcome(call) {
  try {
    return call()
  } catch ({ name, code }) {
    return { name, code }
  }
}

const expectSame = (call) => expect(outcome(() => call(ours))).toEqual(outcome(() => call(node)))

describe.each(names)('%s', (name) => {
  const [own, other] = [node.createECDH(name), node.createECDH(name)]
  const [, peer] = [own.generateKeys(), other.generateKeys()]
  const withKey = (library) => {
    const ecdh = library.createECDH(name)
    ecdh.setPrivateKey(own.getPrivateKey())
    return ecdh
  }

  test('gives the same keys and secrets, in every format', () => {
    for (const format of formats) {
      const key = other.getPublicKey(null, format)
      expectSame((library) => withKey(library).getPublicKey(null, format))
      expectSame((library) => withKey(library).computeSecret(key))
      for (const to of formats)
        expectSame(({ ECDH }) => ECDH.convertKey(key, name, null, 'hex', to))
    }
    const fresh = ours.createECDH(name)
    const sent = fresh.generateKeys('base64', 'compressed')
    expect(fresh.computeSecret(peer)).toEqual(other.computeSecret(sent, 'base64'))
    expect(fresh.generateKeys('base64', 'compressed')).not.toBe(sent)
  })

  test('takes a private key of any length, and gives it back without leading zeros', () => {
    const size = (peer.length - 1) / 2
    for (const hex of [
      '01',
      '0100',
      `${'00'.repeat(90)}07`,
      '',
      '00',
      'ff'.repeat(size),
      '01'.repeat(size + 1),
    ]) {
      expectSame((library) => {
        const ecdh = library.createECDH(name)
        ecdh.setPrivateKey(hex, 'hex')
        return [ecdh.getPrivateKey(), ecdh.getPublicKey('hex'), ecdh.computeSecret(peer)]
      })
    }
  })

  test('refuses the same public keys', () => {
    const hybrid = other.getPublicKey(null, 'hybrid')
    const flipped = (key, at) => Buffer.from(key).fill(key[at] ^ 1, at, at + 1)
    for (const key of [
      flipped(peer, 9),
      flipped(hybrid, 0),
      peer.subarray(1),
      peer.subarray(0, 20),
    ]) {
      expectSame((library) => withKey(library).computeSecret(key))
      expectSame(({ ECDH }) => ECDH.convertKey(key, name))
    }
  })
})

describe('on prime256v1', () => {
  const name = 'prime256v1'
  const peer = node.createECDH(name).generateKeys()
  const withKey = (library) => library.createECDH(name).setPrivateKey('c0ffee'.repeat(10), 'hex')

  test.each([...lossless, 'ascii', 'utf8', 'utf16le', 'ucs2', 'HEX', 'buffer', 'rot13'])(
    'writes %s',
    (encoding) => {
      expectSame((library) => withKey(library).computeSecret(peer, null, encoding))
      expectSame((library) => withKey(library).getPublicKey(encoding, 'compressed'))
      expectSame((library) => withKey(library).getPrivateKey(encoding))
    },
  )

  test('reads text, and any view', () => {
    for (const encoding of lossless)
      expectSame((library) => withKey(library).computeSecret(peer.toString(encoding), encoding))
    const { buffer } = Uint8Array.of(9, ...peer)
    for (const key of [
      new DataView(buffer, 1),
      new Int8Array(buffer, 1),
      buffer.slice(1),
      5,
      null,
    ]) {
      expectSame((library) => withKey(library).computeSecret(key))
    }
  })

  test('keeps the leading zero of a secret', () => {
    const ecdh = withKey(ours)
    const found = Array.from({ length: 6000 }).some(() => {
      const { publicKey } = p256.keygen()
      if (ecdh.computeSecret(publicKey)[0] !== 0) return false
      expectSame((library) => withKey(library).computeSecret(publicKey, null, 'hex'))
      return true
    })
    expect(found).toBe(true)
  })

  test('throws as Node does on calls out of order, and on unknown names', () => {
    expectSame((library) => library.createECDH(name).getPublicKey())
    expectSame((library) => library.createECDH(name).getPrivateKey())
    // Node 20's error. Node 26 gives the vaguer ERR_CRYPTO_OPERATION_FAILED.
    expect(outcome(() => ours.createECDH(name).computeSecret(peer))).toEqual({
      name: 'RangeError',
      code: 'ERR_CRYPTO_INVALID_KEYPAIR',
    })
    expectSame((library) => withKey(library).getPublicKey('hex', 'compact'))
    expectSame((library) => withKey(library).setPublicKey(peer).computeSecret(peer))
    expectSame((library) =>
      withKey(library).setPublicKey(withKey(node).getPublicKey()).computeSecret(peer),
    )
    for (const unknown of ['x25519', 'P-256', '', 256])
      expectSame((library) => library.createECDH(unknown))
    expect(ours.createECDH(name)).toBeInstanceOf(ours.ECDH)
  })

  test('refuses damaged hex, of which Node would take the start for the whole key', () => {
    for (const text of ['c0ffeeZZ11', 'c0ffe']) {
      expect(thrownBy(() => ours.createECDH(name).setPrivateKey(text, 'hex')).code).toBe(
        'ERR_INVALID_ARG_VALUE',
      )
    }
  })

  test('gives plain bytes where there is no Buffer', () => {
    const expected = Uint8Array.from(withKey(node).computeSecret(peer))
    vi.stubGlobal('Buffer', undefined)
    const secret = withKey(ours).computeSecret(peer)
    vi.unstubAllGlobals()
    expect(secret).toStrictEqual(expected)
  })

  test('forCurves knows its own curves alone', () => {
    const some = ours.forCurves([p256])
    expect(withKey(some).computeSecret(peer)).toEqual(withKey(node).computeSecret(peer))
    expect(() => some.createECDH('secp384r1')).toThrow('These are known: prime256v1.')
  })

  test('require gives a function, as the create-ecdh package does', () => {
    const createECDH = createRequire(import.meta.url)('../../dist/cjs/create-ecdh.cjs')
    expect(withKey({ createECDH }).getPublicKey()).toEqual(withKey(node).getPublicKey())
  })
})

test('forCurves refuses a curve that is not in an array', () => {
  expect(thrownBy(() => ours.forCurves(p256))).toMatchObject({
    code: 'wrong-type',
    message: expect.stringContaining('must be an array'),
  })
})
