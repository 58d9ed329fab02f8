/** Calls that between them use every cryptographic module, with answers from other libraries. */
import { createECDH, createHash } from 'node:crypto'
import { x448 } from '@noble/curves/ed448.js'
import { x25519 } from '@noble/curves/ed25519.js'
import { p256 } from '@noble/curves/nist.js'
import { schnorr, secp256k1 } from '@noble/curves/secp256k1.js'
import * as hybrids from '@noble/post-quantum/hybrid.js'
import * as mlKems from '@noble/post-quantum/ml-kem.js'
import * as tiny from 'tiny-secp256k1'
import { curveNames } from '../../src/catalog/names.js'
import { SMALLEST_BATCH } from '../../src/crypto/common/layout.js'
import { knownAnswers as sidhAnswers } from '../sidh/known-answers.js'
import { toBigInt, toHex } from '../support/bytes.js'

const noise = (label, length) =>
  createHash('shake256', { outputLength: length }).update(label).digest()
const bytes = (value) => `Uint8Array.of(${[...value]})`

/** Each row is an entry, an expression in which `m` is that entry, and the bytes that it must give. */
type Row = [entry: string, expression: string, expected: Uint8Array]

function keysOn({ id, name, kind, aliases }) {
  if (kind === 'montgomery') {
    const curve = { x25519, x448 }[id]
    const [own, peer] = [curve.keygen(), curve.keygen()]
    return {
      ...own,
      peer: peer.publicKey,
      secret: curve.getSharedSecret(own.secretKey, peer.publicKey),
    }
  }
  const [own, other] = [0, 1].map(() => createECDH(id === 'secp256k1' ? id : (aliases[0] ?? name)))
  const [publicKey, peer] = [own, other].map((side) => side.generateKeys(undefined, 'compressed'))
  const secret = own.computeSecret(peer)
  const secretKey = Buffer.from(own.getPrivateKey('hex').padStart(2 * secret.length, '0'), 'hex')
  return { secretKey, publicKey, peer, secret }
}

function curveRows(curve): Row[] {
  const { id } = curve
  const { secretKey, publicKey, peer, secret } = keysOn(curve)
  const [k, p] = [bytes(secretKey), bytes(peer)]
  return [
    [id, `m.${id}.getPublicKey(${k})`, publicKey],
    [id, `m.${id}.deriveSecret(${k}, ${p})`, secret],
    [id, `m.${id}.deriveSecrets(${k}, Array(${SMALLEST_BATCH}).fill(${p})).at(-1)`, secret],
    [id, `m.${id}.prepare(${p}).deriveSecret(${k})`, secret],
  ]
}

function kemRows(entry, name, kem): Row[] {
  const [seed, randomness] = [noise(name, kem.lengths.seed), noise('coins', kem.lengths.msgRand)]
  const { publicKey, secretKey } = kem.keygen(seed)
  const { cipherText, sharedSecret } = kem.encapsulate(publicKey, Uint8Array.from(randomness)) // which it may wipe
  const damaged = cipherText.with(0, cipherText[0] ^ 1)
  const decapsulate = (text) => `m.${name}.decapsulate(${bytes(text)}, ${bytes(secretKey)})`
  return [
    [entry, `m.${name}.keygen(${bytes(seed)}).publicKey`, publicKey],
    [
      entry,
      `m.${name}.encapsulate(${bytes(publicKey)}, ${bytes(randomness)}).cipherText`,
      cipherText,
    ],
    [entry, decapsulate(cipherText), sharedSecret],
    [entry, decapsulate(damaged), kem.decapsulate(damaged, secretKey)],
  ]
}

function pointRows(name, { Point }): Row[] {
  const scalar = noise('scalar', 32).fill(0, 0, 1)
  const point = Point.BASE.multiply(77n)
  const [p, k] = [bytes(point.toBytes()), bytes(scalar)]
  return [
    ['points', `m.${name}.add(${p}, ${p})`, point.double().toBytes()],
    ['points', `m.${name}.multiply(${p}, ${k})`, point.multiply(toBigInt(scalar)).toBytes()],
    [
      'points',
      `m.${name}.addTweak(${p}, ${k})`,
      point.add(Point.BASE.multiply(toBigInt(scalar))).toBytes(),
    ],
    ['points', `m.${name}.scalars.invert(${k})`, Point.Fn.toBytes(Point.Fn.inv(toBigInt(scalar)))],
  ]
}

function signatureRows(): Row[] {
  const [key, message, aux] = ['key', 'message', 'aux'].map((label) => noise(label, 32))
  const [k, text] = [bytes(key), bytes(message)]
  const bip340 = schnorr.sign(message, key, aux)
  const ecdsa = tiny.signRecoverable(message, key)
  const [xOnly, publicKey] = [schnorr.getPublicKey(key), tiny.pointFromScalar(key)]
  const verdicts = (verify) => `Uint8Array.of(${verify(text)}, ${verify(k)})`
  return [
    ['schnorr', `m.schnorr.sign(${text}, ${k}, ${bytes(aux)})`, bip340],
    [
      'schnorr',
      verdicts((of) => `m.schnorr.verify(${bytes(bip340)}, ${of}, ${bytes(xOnly)})`),
      Uint8Array.of(1, 0),
    ],
    ['tiny-secp256k1', `m.sign(${text}, ${k})`, ecdsa.signature],
    [
      'tiny-secp256k1',
      verdicts((of) => `m.verify(${of}, ${bytes(publicKey)}, ${bytes(ecdsa.signature)})`),
      Uint8Array.of(1, 0),
    ],
    [
      'tiny-secp256k1',
      `m.recover(${text}, ${bytes(ecdsa.signature)}, ${ecdsa.recoveryId}, true)`,
      publicKey,
    ],
  ]
}

function sidhRow([name, { aliceSecret, bobSecret, shared }]): Row {
  const [alice, bob] = [aliceSecret, bobSecret].map((hex) => bytes(Buffer.from(hex, 'hex')))
  const expression = `m.${name}.alice.deriveSecret(${alice}, m.${name}.bob.getPublicKey(${bob}))`
  return ['insecure-sidh', expression, Buffer.from(shared, 'hex')]
}

const rows: Row[] = [
  ...curveNames.flatMap(curveRows),
  ...['ml_kem512', 'ml_kem768', 'ml_kem1024'].flatMap((name) =>
    kemRows('ml-kem', name, { ...mlKems }[name]),
  ),
  ...['ml_kem768_x25519', 'ml_kem768_p256', 'ml_kem1024_p384'].flatMap((name) =>
    kemRows('hybrid', name, { ...hybrids }[name]),
  ),
  ...Object.entries({ p256, secp256k1 }).flatMap(([name, curve]) => pointRows(name, curve)),
  ...signatureRows(),
  ...Object.entries(sidhAnswers).map(sidhRow),
]

export const expectedAnswers = rows.map(([, , expected]) => toHex(expected))

/** Tells modules apart. It is put into the program as text, so it uses nothing outside itself. */
export const fingerprint = (binary) =>
  binary.reduce((hash, byte) => (Math.imul(hash, 31) + byte) | 0, 0)

/**
 * A module whose `report()` makes every call under each choice of back end. It gives the answers,
 * the back end of each curve, and the fingerprints of the modules that were started.
 */
export function knownAnswersProgram(): string {
  const entries = [...new Set(rows.map(([entry]) => entry))]
  const alias = (entry) => `entry${entries.indexOf(entry)}`
  return `import { setBackend } from 'curvewatt'
    ${entries.map((entry) => `import * as ${alias(entry)} from 'curvewatt/${entry}'`).join('\n')}
    const started = []
    WebAssembly.Module = new Proxy(WebAssembly.Module, {
      construct(Module, [binary]) {
        const module = new Module(binary)
        started.push((${fingerprint})(binary))
        return module
      },
    })
    const calls = [${rows.map(([entry, expression]) => `(m = ${alias(entry)}) => ${expression}`).join(',\n')}]
    const curves = { ${curveNames.map(({ id }) => `${id}: ${alias(id)}.${id}`)} }
    function pass(choice) {
      setBackend(choice)
      const backends = Object.entries(curves).map(([id, curve]) => [id, curve.backend()])
      return { answers: calls.map((call) => (${toHex})(call())), backends: Object.fromEntries(backends) }
    }
    export const report = () => ({ auto: pass('auto'), simd: pass('simd'), started })`
}
