import { createPrivateKey, diffieHellman } from 'node:crypto'
import { chmodSync, closeSync, existsSync, openSync, readFileSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { describe, expect, test } from 'vitest'
import { p256, p384, x25519 } from '../../src/entries/index.js'
import { k163 } from '../../src/entries/k163.js'
import { runCli, scratchPath, startCli } from '../support/cli.js'
import { thinned } from '../support/sweeps.js'
import {
  cases,
  failed,
  hex,
  nodeEcdh,
  nodePair,
  openssl,
  opensslPath,
  succeeded,
} from './support.js'

const modeOf = (path) => statSync(path).mode & 0o777
const secretOf = ({ privateKey }, { publicKey }) => hex(diffieHellman({ privateKey, publicKey }))

test.runIf(opensslPath).each(thinned(cases, 7))('agrees with openssl on $name', async (row) => {
  const key = scratchPath('key.pem')
  const peer = scratchPath('peer.pem', nodePair(row.curve).publicPem)
  const alias = (row.namedCurve ?? row.name).toUpperCase()
  expect(await runCli(['keygen', '--curve', alias, '--out', key])).toEqual(succeeded(''))
  expect(modeOf(key)).toBe(0o600)
  const secret = hex(openssl('pkeyutl -derive -inkey', '', key, '-peerkey', peer))
  const results = [runCli(['pubkey', key]), runCli(['derive', '--key', key, '--peer', peer])]
  expect(await Promise.all(results)).toEqual([
    succeeded(String(openssl('pkey -pubout', readFileSync(key)))),
    succeeded(`${secret}\n`),
  ])
})

describe('keygen', () => {
  test('prints a new P-256 key as PEM', async () => {
    const [first, second] = await Promise.all([runCli(['keygen']), runCli(['keygen'])])
    expect(createPrivateKey(first.stdout).asymmetricKeyDetails).toEqual({
      namedCurve: 'prime256v1',
    })
    expect(second.stdout).not.toBe(first.stdout)
  })

  test.each([
    ['--format=der', (key) => ({ key, format: 'der', type: 'pkcs8' })],
    ['--format=sec1-der', (key) => ({ key, format: 'der', type: 'sec1' })],
    ['--json', (key) => ({ key: JSON.parse(key), format: 'jwk' })],
  ])('writes %s', async (flag, describeKey) => {
    const out = scratchPath('key')
    await runCli(['keygen', '--curve', 'p384', flag, '-o', out])
    const key = createPrivateKey(describeKey(readFileSync(out)))
    expect(key.asymmetricKeyDetails).toEqual({ namedCurve: 'secp384r1' })
  })

  test('replaces a file only when asked, and then makes it private', async () => {
    const out = scratchPath('key.pem', 'precious')
    chmodSync(out, 0o644)
    expect(await runCli(['keygen', '--out', out])).toEqual(failed(1, /exists. Add --force/))
    expect(readFileSync(out, 'utf8')).toBe('precious')
    expect(await runCli(['keygen', '--out', out, '--force'])).toEqual(succeeded(''))
    expect(createPrivateKey(readFileSync(out)).type).toBe('private')
    expect(modeOf(out)).toBe(0o600)
  })

  test('makes the file of a redirection private', async () => {
    const out = scratchPath('key.pem', '')
    chmodSync(out, 0o644)
    const file = openSync(out, 'w')
    const { status, stderr } = await startCli(['keygen'], { stdio: ['ignore', file, 'pipe'] }).done
    closeSync(file)
    expect([status, stderr, modeOf(out)]).toEqual([0, '', 0o600])
    expect(createPrivateKey(readFileSync(out)).type).toBe('private')
  })

  test('leaves no file after a failure', async () => {
    const out = scratchPath('key.json')
    const result = await runCli(['keygen', '--curve', 'b163', '--json', '--out', out])
    expect([result, existsSync(out)]).toEqual([failed(1, /no registered JWK/), false])
    expect(await runCli(['keygen', '--out', dirname(out), '--force'])).toEqual(failed(1, /folder/))
    expect(await runCli(['keygen', '--curve', 'p224'])).toEqual(failed(2, /one of: P-256/))
  })
})

describe('pubkey', () => {
  test('reads standard input, and never prints the secret', async () => {
    const { pkcs8, publicPem, publicKey, key } = nodePair(p256)
    const run = (...args) => runCli(['pubkey', ...args], { input: pkcs8 })
    expect(await run()).toEqual(succeeded(publicPem))
    expect(JSON.parse((await run('--json')).stdout)).toEqual(publicKey.export({ format: 'jwk' }))
    expect(await run('--format', 'base64url', '--point', 'compressed')).toEqual(
      succeeded(`${nodeEcdh(p256, key.secretKey).getPublicKey('base64url', 'compressed')}\n`),
    )
  })

  test('reads a raw X25519 key as the type that it is told', async () => {
    const { key, publicPem } = nodePair(x25519)
    const run = (input, ...args) => runCli(['pubkey', '--curve', 'x25519', ...args], { input })
    expect(await run(key.secretKey, '--type', 'secret')).toEqual(succeeded(publicPem))
    expect(await run(hex(key.publicKey), '--type', 'public')).toEqual(succeeded(publicPem))
    expect(await run(hex(key.secretKey).slice(0, 32))).toEqual(failed(1, /this has 16/))
  })

  test('names its own flags as remedies', async () => {
    const short = '07'.repeat(31)
    const run = (...args) => runCli(['pubkey', ...args], { input: short })
    expect(await run()).toEqual(failed(1, /standard input: .*Add --curve NAME/))
    expect(await run('--curve', 'p256')).toEqual(failed(1, /add --pad/))
    expect(await run('--curve', 'p256', '--pad', '--type', 'secret', '--format', 'hex')).toEqual(
      succeeded(`${nodeEcdh(p256, Buffer.from(short, 'hex')).getPublicKey('hex')}\n`),
    )
  })

  test('reads x alone with the flag that it names', async () => {
    const { key } = nodePair(p256)
    const x = hex(key.publicKey.subarray(1, 33))
    const args = ['pubkey', '--curve', 'p256', '--type', 'public', '--format', 'hex']
    expect(await runCli(args, { input: x })).toEqual(failed(1, /add --form compact/))
    const remedied = [...args, '--form', 'compact', '--point', 'compressed']
    expect(await runCli(remedied, { input: x })).toEqual(succeeded(`02${x}\n`))
  })

  test('refuses a large input without waiting for its end', async () => {
    const { child, done } = startCli(['pubkey'])
    child.stdin.write(Buffer.alloc(70_000, 'A'))
    expect(await done).toEqual(failed(1, /over 64 kB/))
  })
})

describe('derive', () => {
  const own = nodePair(p256)
  const peer = nodePair(p256)
  const [ownFile, peerFile] = [scratchPath('a.pem', own.pem), scratchPath('b.pem', peer.publicPem)]
  const derive = (key, other, input = '', ...args) =>
    runCli(['derive', '--key', key, '--peer', other, ...args], { input })

  test('takes either key from standard input, a raw peer on the curve of the key', async () => {
    const expected = succeeded(`${secretOf(own, peer)}\n`)
    const x = hex(peer.key.publicKey.subarray(1, 33))
    expect(await derive('-', peerFile, own.pkcs8)).toEqual(expected)
    expect(await derive(ownFile, '-', hex(peer.key.publicKey))).toEqual(expected)
    expect(await derive(ownFile, '-', x, '--form', 'compact')).toEqual(expected)
    expect(await derive(ownFile, '-', x)).toEqual(failed(1, /add --form compact/))
  })

  test('writes JSON, or a private binary file', async () => {
    const secret = secretOf(own, peer)
    const { stdout } = await derive(ownFile, peerFile, '', '--json')
    expect(JSON.parse(stdout)).toEqual({ curve: 'P-256', secret })
    const out = scratchPath('secret.bin')
    await derive(ownFile, peerFile, '', '--format', 'raw', '--out', out)
    expect([hex(readFileSync(out)), modeOf(out)]).toEqual([secret, 0o600])
  })

  test.runIf(opensslPath)('multiplies by the cofactor as openssl does', async () => {
    const key = scratchPath('a.pem', nodePair(k163).pem)
    const other = scratchPath('b.pem', nodePair(k163).publicPem)
    const command = 'pkeyutl -derive -pkeyopt ecdh_cofactor_mode:1 -inkey'
    const secret = hex(openssl(command, '', key, '-peerkey', other))
    expect(await derive(key, other, '', '--cofactor')).toEqual(succeeded(`${secret}\n`))
  })

  test('says which file is wrong, and how', async () => {
    expect(await derive(ownFile, '-', nodePair(p384).publicPem)).toEqual(
      failed(1, /two different curves: .*a\.pem is on P-256, standard input on P-384/),
    )
    expect(await derive(peerFile, ownFile)).toEqual(failed(1, /b\.pem: This is a public key/))
    expect(await derive(ownFile, scratchPath('lost'))).toEqual(failed(1, /lost: There is no such/))
    expect(await derive('-', '-')).toEqual(failed(2, /Only one/))
  })
})
