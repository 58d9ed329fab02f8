/** A user's application, outside the checkout, with the package installed in it. */
import { deepStrictEqual, match } from 'node:assert'
import { diffieHellman, generateKeyPairSync, getCurves, randomBytes } from 'node:crypto'
import { cpSync, mkdtempSync, readdirSync, realpathSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { schnorr, secp256k1 } from '@noble/curves/secp256k1.js'
import { ml_kem768_p256, ml_kem768_x25519, ml_kem1024_p384 } from '@noble/post-quantum/hybrid.js'
import { ml_kem512, ml_kem768, ml_kem1024 } from '@noble/post-quantum/ml-kem.js'
import { buildSync } from 'esbuild'
import { curveNames } from '../../src/catalog/names.js'
import { checkout, npm, once, toolsFolder } from './programs.js'

export const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'curvewatt-runtimes-')))

/** Keys on every curve, P-256 first, with the secret that node:crypto derives. */
export const pairs = curveNames.map(({ name, id, kind, aliases }) => {
  const namedCurve = [name, ...aliases].find((each) => getCurves().includes(each))
  const [{ privateKey }, { publicKey }] = [0, 1].map(() =>
    kind === 'montgomery'
      ? generateKeyPairSync(id as 'x25519')
      : generateKeyPairSync('ec', { namedCurve }),
  )
  return {
    own: privateKey.export({ type: 'pkcs8', format: 'pem' }),
    peer: publicKey.export({ type: 'spki', format: 'pem' }),
    secret: diffieHellman({ privateKey, publicKey }).toString('hex'),
  }
})

const kems = [ml_kem512, ml_kem768, ml_kem1024, ml_kem768_x25519, ml_kem768_p256, ml_kem1024_p384]

/** For each KEM a seed, a ciphertext for its key, and the secret that noble put in that. */
const encapsulations = kems.map((kem) => {
  const seed = randomBytes(kem.lengths.seed)
  const { cipherText, sharedSecret } = kem.encapsulate(kem.keygen(seed).publicKey)
  return {
    seed: [...seed],
    cipherText: [...cipherText],
    secret: Buffer.from(sharedSecret).toString('hex'),
  }
})

const [signingKey, hash] = [randomBytes(32), randomBytes(32)]

/** What app/signatures.js must give, by noble. */
const signatures = [
  schnorr.sign(hash, signingKey, new Uint8Array(32)),
  secp256k1.sign(hash, signingKey, { prehash: false }),
  secp256k1.getPublicKey(signingKey),
].map((bytes) => Buffer.from(bytes).toString('hex'))

export function assertExchange({ exchange }) {
  deepStrictEqual(exchange, {
    supported: true,
    secrets: [...pairs, ...encapsulations].map(({ secret }) => secret),
    signatures,
  })
}

export function assertExchangeAndPool(report) {
  assertExchange(report)
  deepStrictEqual(report.pool, { count: 600, distinct: [pairs[0].secret] })
}

/** The import succeeded, `isSupported()` was false, and the first call named a remedy. */
export function assertUnsupported({ exchange: { message, ...rest } }, code, remedy) {
  deepStrictEqual(rest, { supported: false, code })
  match(message, remedy)
}

async function installApplication(name, source) {
  const folder = join(scratch, name)
  cpSync(join(toolsFolder, 'app'), folder, { recursive: true })
  const keys = pairs.map(({ own, peer }) => ({ own, peer }))
  const toSign = [[...signingKey], [...hash]]
  const sent = encapsulations.map(({ seed, cipherText }) => ({ seed, cipherText }))
  writeFileSync(
    join(folder, 'pairs.js'),
    `export const [pairs, sent, toSign] = ${JSON.stringify([keys, sent, toSign])}`,
  )
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }')
  // The same application with `require` in place of each `import`.
  const entryPoints = ['main', 'exchange', 'signatures', 'pooled', 'pairs'].map(
    (file) => `${file}.js`,
  )
  buildSync({ absWorkingDir: folder, entryPoints, outdir: 'cjs', format: 'cjs' })
  writeFileSync(join(folder, 'cjs/package.json'), '{ "type": "commonjs" }')
  await npm(folder, 'install', source)
  return folder
}

export const tarball = once(async () => {
  await npm(checkout, 'pack', '--pack-destination', scratch)
  return join(
    scratch,
    readdirSync(scratch).find((name) => name.endsWith('.tgz')),
  )
})

export const fromTarball = once(async () => installApplication('from-tarball', await tarball()))

/** This installs the last commit, not the working tree. */
export const fromGit = once(() => installApplication('from-git', `git+${pathToFileURL(checkout)}`))
