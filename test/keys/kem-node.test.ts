/** Node 20 has no KEM. `npm run test:relaxed` runs this on the toolchain's Node, which has them all. */
import * as nodeCrypto from 'node:crypto'
import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { exportKey, importKey } from '../../src/entries/keys.js'
import { runCli, scratchPath } from '../support/cli.js'
import { expectAgreementWithWebCrypto, kemCases, mlKemCases } from './kem-support.js'
import { hex } from './support.js'

const { createPrivateKey, createPublicKey, generateKeyPairSync, encapsulate, decapsulate } =
  nodeCrypto

describe.runIf(Number.parseInt(process.versions.node, 10) >= 26)('Node', () => {
  test.each(kemCases)('round-trips keys of $name in WebCrypto', (row) =>
    expectAgreementWithWebCrypto(row, (action, argument) => action(argument)),
  )

  test.each(mlKemCases)('writes the same files of $name', ({ kem, name }) => {
    const { privateKey, publicKey } = generateKeyPairSync(name.toLowerCase())
    const pem = privateKey.export({ type: 'pkcs8', format: 'pem' })
    const key = importKey(kem, pem)
    expect(exportKey(key, 'pkcs8-pem')).toBe(pem)
    expect(exportKey(key, 'spki-pem')).toBe(publicKey.export({ type: 'spki', format: 'pem' }))
    expect(exportKey(key, 'jwk-secret')).toStrictEqual(privateKey.export({ format: 'jwk' }))
  })

  test.each(mlKemCases)('finds one key in the three forms of $name', ({ files }) => {
    for (const key of [files.seed, files.expanded, files.both]) {
      const opened = createPublicKey(createPrivateKey({ key, format: 'der', type: 'pkcs8' }))
      expect(hex(opened.export({ type: 'spki', format: 'der' }))).toBe(hex(files.spki))
    }
  })

  test.each(mlKemCases)('exchanges with the commands on $name, both ways', async ({ name }) => {
    const [keyFile, sent] = [scratchPath('key.pem'), scratchPath('sent.bin')]
    await runCli(['keygen', '--curve', name, '--out', keyFile])
    const toUs = encapsulate(createPublicKey((await runCli(['pubkey', keyFile])).stdout))
    const opened = await runCli(['decapsulate', '--key', keyFile, '-'], { input: toUs.ciphertext })
    expect(opened.stdout).toBe(`${hex(toUs.sharedKey)}\n`)

    const { privateKey, publicKey } = generateKeyPairSync(name.toLowerCase())
    const input = publicKey.export({ type: 'spki', format: 'pem' })
    const { stdout } = await runCli(['encapsulate', '--peer', '-', '--out', sent], { input })
    expect(stdout).toBe(`${hex(decapsulate(privateKey, readFileSync(sent)))}\n`)
  })
})
