/** Runs the manual's code blocks on KEMs. */
import { createHash, createHmac } from 'node:crypto'
import { once } from 'node:events'
import { mkdirSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { Duplex } from 'node:stream'
import { connect } from 'node:tls'
import { fileURLToPath } from 'node:url'
import { x25519 } from '@noble/curves/ed25519.js'
import { ml_kem768 } from '@noble/post-quantum/ml-kem.js'
import { buildSync } from 'esbuild'
import { expect, test } from 'vitest'
import { writeCodeBlocks } from '../recipes/code-blocks.js'
import { fromHex, toHex } from '../support/bytes.js'
import { scratchPath } from '../support/cli.js'
import { nodeHasKems } from './support.js'

const folder = scratchPath('post-quantum')
mkdirSync(folder)
const files = [
  'api.md#Post-quantum key exchange',
  'recipes.md#KEMs in WebCrypto',
  "recipes.md#TLS's X25519MLKEM768",
].flatMap((section) => writeCodeBlocks(section, folder))
const entry = (name) => fileURLToPath(new URL(`../../src/entries/${name}.ts`, import.meta.url))
buildSync({
  absWorkingDir: folder,
  entryPoints: files,
  alias: {
    curvewatt: entry('index'),
    'curvewatt/hybrid': entry('hybrid'),
    'curvewatt/ml-kem': entry('ml-kem'),
  },
  bundle: true,
  format: 'cjs',
  outdir: 'built',
  outExtension: { '.js': '.cjs' },
})
const load = (name) => createRequire(import.meta.url)(join(folder, 'built', `${name}.cjs`))

test('every code block has a test here', () => {
  expect(files).toEqual(['exchange.js', 'to-webcrypto.js', 'tls-shares.js'])
})

test('an exchange', () => {
  const { alicesSecret, bobsSecret } = load('exchange')
  expect(alicesSecret).toHaveLength(32)
  expect(alicesSecret).toEqual(bobsSecret)
})

test.runIf(nodeHasKems)('a seed moves into WebCrypto', async () => {
  const { newKeys, decapsulateInWebCrypto } = load('to-webcrypto')
  const { seed, publicKey } = newKeys()
  const { cipherText, sharedSecret } = ml_kem768.encapsulate(publicKey)
  expect(await decapsulateInWebCrypto(cipherText, seed)).toEqual(sharedSecret)
})

test("TLS's shares agree with each other, and with a server made of noble", () => {
  const { clientShare, serverShare } = load('tls-shares')
  const client = clientShare()
  const server = serverShare(client.share)
  expect([client.share, server.share, server.secret].map(({ length }) => length)).toEqual([
    1216, 1120, 64,
  ])
  expect(client.finish(server.share)).toEqual(server.secret)

  const lattice = ml_kem768.encapsulate(client.share.subarray(0, 1184))
  const curve = x25519.keygen()
  const onCurve = x25519.getSharedSecret(curve.secretKey, client.share.subarray(1184))
  const secret = client.finish(Buffer.concat([lattice.cipherText, curve.publicKey]))
  expect(toHex(secret)).toBe(toHex(lattice.sharedSecret) + toHex(onCurve))
  expect(() => serverShare(client.share.subarray(1))).toThrow(/1184 bytes/)
})

const joined = (...parts) =>
  Buffer.concat(parts.map((part) => (typeof part === 'string' ? fromHex(part) : part)))

/** The parts, after their length in `size` bytes. */
function sized(size, ...parts) {
  const [length, content] = [Buffer.alloc(size), joined(...parts)]
  length.writeUIntBE(content.length, 0, size)
  return joined(length, content)
}

/** RFC 8446, section 7.1, with SHA-256 and no pre-shared key. */
function serverHandshakeSecret(shared, transcript) {
  const hmac = (key, data) => createHmac('sha256', key).update(data).digest()
  const derive = (secret, label, messages) => {
    const hash = createHash('sha256').update(messages).digest()
    const info = joined('0020', sized(1, Buffer.from(`tls13 ${label}`)), sized(1, hash))
    return hmac(secret, joined(info, '01'))
  }
  const early = hmac(Buffer.alloc(32), Buffer.alloc(32))
  return derive(hmac(derive(early, 'derived', ''), shared), 's hs traffic', transcript)
}

test.runIf(nodeHasKems)(
  "OpenSSL's TLS client derives its keys from the recipe's secret",
  async () => {
    // The client talks to this stream, and to no network.
    const socket = new Duplex({
      read() {},
      write(bytes, _, done) {
        socket.emit('sent', bytes)
        done()
      },
    })
    const sent = once(socket, 'sent')
    const client = connect({ socket, ecdhCurve: 'X25519MLKEM768', minVersion: 'TLSv1.3' })
    const clientHello = (await sent)[0].subarray(5)
    const start = clientHello.indexOf(fromHex('11ec04c0')) + 4 // the group, and 1216
    const { share, secret } = load('tls-shares').serverShare(
      clientHello.subarray(start, start + 1216),
    )

    const session = clientHello.subarray(38, 39 + clientHello[38])
    const extensions = sized(2, '002b00020304', '0033', sized(2, '11ec', sized(2, share)))
    const serverHello = joined(
      '02',
      sized(3, '0303', Buffer.alloc(32, 7), session, '130100', extensions),
    )
    const logged = once(client, 'keylog')
    socket.push(joined('160303', sized(2, serverHello)))
    const [label, , value] = String((await logged)[0])
      .trim()
      .split(' ')
    client.destroy()
    const expected = serverHandshakeSecret(secret, joined(clientHello, serverHello))
    expect([label, value]).toEqual(['SERVER_HANDSHAKE_TRAFFIC_SECRET', toHex(expected)])
  },
)
