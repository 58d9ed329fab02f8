import { existsSync, readFileSync, statSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { p256 } from '../../src/entries/index.js'
import { runCli, scratchPath } from '../support/cli.js'
import { IN_CI } from '../support/sweeps.js'
import { kemCases } from './kem-support.js'
import { failed, hex, nodePair, succeeded } from './support.js'

// One of each kind is enough outside CI: each costs four processes.
const chosen = kemCases.filter(({ name }) => IN_CI || /768(-X25519)?$/.test(name))

test.each(chosen)('the four commands make an exchange on $name', async ({ name, noble, files }) => {
  const [keyFile, publicFile, sent] = ['key', 'public', 'sent'].map((file) => scratchPath(file))
  expect(await runCli(['keygen', '--curve', name.toLowerCase(), '--out', keyFile])).toEqual(
    succeeded(''),
  )
  expect(statSync(keyFile).mode & 0o777).toBe(0o600)
  await runCli(['pubkey', keyFile, '--out', publicFile])
  const printed = await runCli(['encapsulate', '--peer', publicFile, '--out', sent])

  // ML-KEM's PKCS #8 ends with the seed, and a hybrid's key is a JWK.
  const text = readFileSync(keyFile, 'utf8')
  const encoded = files ? text.replace(/-----.*/g, '') : JSON.parse(text).priv
  const { secretKey } = noble.keygen(Buffer.from(encoded, 'base64').subarray(-noble.lengths.seed))
  const expected = succeeded(`${hex(noble.decapsulate(readFileSync(sent), secretKey))}\n`)
  expect(printed).toEqual(expected)
  expect(await runCli(['decapsulate', '--key', keyFile, sent])).toEqual(expected)
})

describe('on ML-KEM-768', () => {
  const { noble, key, files } = kemCases.find(({ name }) => name === 'ML-KEM-768')
  const { cipherText, sharedSecret } = noble.encapsulate(key.publicKey)
  const [keyFile, publicFile] = [scratchPath('a.der', files.both), scratchPath('b.der', files.spki)]
  const sent = scratchPath('sent.bin', cipherText)
  const open = (input, ...args) =>
    runCli(['decapsulate', '--key', keyFile, '-', ...args], { input })

  test('a ciphertext may be hex or base64, and a key raw', async () => {
    const expected = succeeded(`${hex(sharedSecret)}\n`)
    expect(await open(`${hex(cipherText)}\r\n`)).toEqual(expected)
    const { stdout } = await open(Buffer.from(cipherText).toString('base64'), '--json')
    expect(JSON.parse(stdout)).toEqual({ curve: 'ML-KEM-768', secret: hex(sharedSecret) })
    const withRawKey = (...args) =>
      runCli(['decapsulate', '--key', '-', sent, ...args], { input: hex(key.seed) })
    expect(await withRawKey()).toEqual(failed(1, /Add --curve NAME/))
    expect(await withRawKey('--curve', 'ML-KEM-768')).toEqual(expected)
  })

  test('a wrong input is named', async () => {
    expect(await open(cipherText.subarray(1))).toEqual(
      failed(1, /standard input: .*1088 bytes; this has 1087/),
    )
    expect(await open(Buffer.alloc(100_000))).toEqual(failed(1, /far more/))
    expect(await runCli(['decapsulate', '--key', publicFile, sent])).toEqual(
      failed(1, /b\.der: This is a public key/),
    )
    expect(await runCli(['derive', '--key', keyFile, '--peer', publicFile])).toEqual(
      failed(1, /use encapsulate/),
    )
    const out = scratchPath('out')
    const input = nodePair(p256).publicPem
    expect(await runCli(['encapsulate', '--peer', '-', '--out', out], { input })).toEqual(
      failed(1, /use derive/),
    )
    expect(existsSync(out)).toBe(false)
  })

  test('no input is replaced, and no secret is printed without its ciphertext', async () => {
    const encapsulate = (...args) => runCli(['encapsulate', '--peer', publicFile, '--out', ...args])
    expect(await encapsulate(publicFile, '--force')).toEqual(failed(2, /also the input/))
    expect(await encapsulate(sent)).toEqual(failed(1, /exists/))
    expect(await encapsulate('-')).toEqual(failed(2, /standard output/))
    for (const out of [keyFile, sent]) {
      const args = ['decapsulate', '--key', keyFile, sent, '--out', out, '--force']
      expect(await runCli(args)).toEqual(failed(2, /also the input/))
    }
    const contents = [keyFile, publicFile, sent].map((file) => hex(readFileSync(file)))
    expect(contents).toEqual([files.both, files.spki, cipherText].map(hex))
  })
})
