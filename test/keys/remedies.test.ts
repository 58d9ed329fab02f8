/** Each openssl command in an error message is run, as it stands, on the input that caused it. */
import { execFileSync } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { p256 } from '../../src/entries/index.js'
import { importKey } from '../../src/entries/keys.js'
import { scratchPath } from '../support/cli.js'
import { errorOf, nodePair, openssl, opensslPath } from './support.js'

const { key, publicPart, pem, privateKey } = nodePair(p256)
const keyFile = scratchPath('key.pem', pem)
const password = 'word'

/** Follows the message that refuses an input, and gives the key that results. */
function followRemedy(input, decoded = undefined) {
  const { message } = errorOf(() => importKey(p256, input))
  expect(message.includes('Decode it to a binary file.')).toBe(decoded !== undefined)
  const words = /openssl (.*)$/.exec(message)[1].split(' ')
  const fileAfter = (flag) => join(cwd, words[words.indexOf(flag) + 1])
  const cwd = scratchPath('folder')
  mkdirSync(cwd)
  writeFileSync(fileAfter('-in'), decoded ?? input)
  // This stands for the answer to openssl's prompt.
  const answer = ['-passin', `pass:${password}`]
  const output = execFileSync(opensslPath, [...words, ...answer], { cwd, stdio: 'pipe' })
  return importKey(p256, words.includes('-out') ? readFileSync(fileAfter('-out')) : output)
}

const encrypted = (type) => (format) =>
  privateKey.export({ type, format, cipher: 'aes-128-cbc', passphrase: password })
const request = (flags) => (format) =>
  openssl(`req -new -subj /CN=a -outform ${format} ${flags}`, '', keyFile)
const bundle = () =>
  openssl(`pkcs12 -export -nocerts -passout pass:${password} -inkey`, '', keyFile)

describe.runIf(opensslPath).each([
  ['an encrypted key', encrypted('pkcs8'), ['pem', 'der'], key],
  ['an encrypted SEC 1 key', encrypted('sec1'), ['pem'], key],
  ['a certificate', request('-x509 -key'), ['pem', 'der'], publicPart],
  ['a certificate request', request('-key'), ['pem', 'der'], publicPart],
  ['a PKCS #12 bundle', bundle, ['der'], key],
])('the remedy for %s', (_, make, formats, expected) => {
  test.each(formats)('works in %s', (format) => {
    const file = make(format)
    expect(followRemedy(file)).toStrictEqual(expected)
    if (format === 'der')
      expect(followRemedy(file.toString('base64'), file)).toStrictEqual(expected)
  })
})

test('no other command is suggested', () => {
  const folders = ['crypto/keys', 'cli', 'cli/commands'].map(
    (name) => new URL(`../../src/${name}/`, import.meta.url),
  )
  const code = folders
    .flatMap((folder) => readdirSync(folder).map((file) => new URL(file, folder)))
    .filter(({ pathname }) => pathname.endsWith('.ts'))
    .map((file) => readFileSync(file, 'utf8').replace(/\/\*.*?\*\/|\/\/ [^\n]*/gs, ''))
    .join('\n')
  expect(code.match(/openssl /g)).toHaveLength(1)
  expect(code.match(/= withOpenssl\(/g)).toHaveLength(4)
})

test('an encrypted JWK is no job for openssl', () => {
  const error = errorOf(() => importKey(p256, { protected: 'e30', ciphertext: 'AAAA' }))
  expect(error).toMatchObject({ code: 'encrypted-key', message: expect.stringMatching(/JOSE/) })
})

test("a file's name, DER and a CryptoKey are each sent the right way", async () => {
  expect(errorOf(() => importKey(p256, 'alice.pem')).message).toContain('what the file holds')
  const { publicKey } = await crypto.subtle.generateKey(
    { name: 'ECDH', namedCurve: 'P-256' },
    true,
    ['deriveBits'],
  )
  const spki = await crypto.subtle.exportKey('spki', publicKey)
  for (const peer of [publicKey, spki]) {
    expect(() => p256.deriveSecret(key.secretKey, peer)).toThrow('importKey of curvewatt/keys')
  }
})
