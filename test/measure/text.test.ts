import { generateKeyPairSync } from 'node:crypto'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { textOf } from '../../src/text.js'
import { startProcess } from '../support/cli.js'

test('a character may lie across two pieces of a large file', () => {
  const text = `a${'é𝜇'.repeat(50_000)}`
  expect(textOf(Buffer.from(text))).toBe(text)
  expect(textOf(Buffer.from(`\uFEFF${text}`, 'utf16le').swap16())).toBe(text)
})

test("the built keys entry reads every encoding with no TextDecoder, as in Jest's jsdom", async () => {
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' })
  const script = `delete globalThis.TextDecoder; delete globalThis.TextEncoder
    const [{ importKey }, { p256 }] = [require('./keys.cjs'), require('./p256.cjs')]
    const pem = process.env.PEM
    const utf16 = (text) => Buffer.from(text, 'utf16le')
    const files = [utf16('\\uFEFF' + pem), utf16(pem), utf16(pem).swap16(), Buffer.from('# 5°\\n' + pem, 'latin1')]
    for (const file of files) console.log(Buffer.from(importKey(p256, file).secretKey).toString('base64url'))`
  const cwd = fileURLToPath(new URL('../../dist/cjs', import.meta.url))
  const env = { ...process.env, PEM: privateKey.export({ type: 'pkcs8', format: 'pem' }) }
  const { stdout, stderr } = await startProcess(process.execPath, ['-e', script], { cwd, env }).done
  expect(stderr).toBe('')
  expect(stdout).toBe(`${privateKey.export({ format: 'jwk' }).d}\n`.repeat(4))
})
