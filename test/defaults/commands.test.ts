/** With their defaults, the key commands give no key away. */
import { existsSync, symlinkSync } from 'node:fs'
import { expect, test } from 'vitest'
import { x25519 } from '../../src/entries/index.js'
import { failed, hex } from '../keys/support.js'
import { runCli, scratchPath } from '../support/cli.js'

test.concurrent.each([
  ['X25519', /add --type secret.*add --type public/],
  ['secp256k1', /add --type secret.*add --form compact/],
  ['MLKEM768-X25519', /add --type secret/],
])('pubkey takes no published key for a secret of %s', async (curve, remedy) => {
  const input = hex(x25519.keygen().publicKey)
  expect(await runCli(['pubkey', '--curve', curve], { input })).toEqual(failed(1, remedy))
})

test('keygen names a link that leads nowhere, and writes no key through it', async () => {
  const [link, target] = [scratchPath('link.pem'), scratchPath('gone.pem')]
  symlinkSync(target, link)
  const result = await runCli(['keygen', '--out', link, '--force'])
  expect([result, existsSync(target)]).toEqual([
    failed(1, /link to .*gone.pem, which does not/),
    false,
  ])
})
