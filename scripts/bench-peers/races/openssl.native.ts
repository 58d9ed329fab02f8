/** A current OpenSSL as machine code, with no node:crypto between: secrets and ML-KEM-768. */
import { p256, p384, p521, x25519 } from '../../../src/entries/index.js'
import { exportKey } from '../../../src/entries/keys.js'
import { ml_kem768 } from '../../../src/entries/ml-kem.js'
import { x448 } from '../../../src/entries/x448.js'
import { checkAgreement, sampleExchanges } from '../../../src/study/workloads/kem.js'
import { deriving, inputsFor, inTurn } from '../inputs.js'
import { filled, loadAddon } from '../native/addons.js'
import { type Contestant, type Entrants, once } from '../race.js'

const WHO = 'OpenSSL'

const addon = loadAddon<'holdKey' | 'derive' | 'keygen' | 'encapsulate' | 'decapsulate'>(WHO)
type Addon = NonNullable<typeof addon>

async function secrets(addon: Addon, wants: (subject: string) => boolean): Promise<Contestant[]> {
  const contestants: Contestant[] = []
  for (const [index, curve] of [p256, p384, p521, x25519, x448].entries()) {
    if (!wants(curve.name)) continue
    const inputs = inputsFor(curve, 64)
    const [number, secret] = [Uint8Array.of(index), new Uint8Array(inputs.secretKey.length)]
    if (!addon.holdKey(number, exportKey({ curve, secretKey: inputs.secretKey }, 'pkcs8'))) {
      throw new Error(`${WHO} cannot read a key of ${curve.name}`)
    }
    const derive = (peer: Uint8Array) => filled(secret, addon.derive(secret, number, peer))
    contestants.push(...(await deriving(inputs, { [WHO]: derive })))
  }
  return contestants
}

/** It has no row for decapsulation alone: OpenSSL tests a secret key whenever it reads one from bytes. */
function kem(addon: Addon): Contestant[] {
  const { name, lengths } = ml_kem768
  const publicKey = new Uint8Array(lengths.publicKey)
  const cipherText = new Uint8Array(lengths.cipherText)
  const [sent, received] = [new Uint8Array(32), new Uint8Array(32)]
  const keygen = () => filled(publicKey, addon.keygen(publicKey))
  const encapsulate = (key: Uint8Array) =>
    filled(cipherText, addon.encapsulate(cipherText, sent, key))
  const decapsulate = (text: Uint8Array) => filled(received, addon.decapsulate(received, text))

  const samples = sampleExchanges(name, ml_kem768)
  const ours = inTurn(samples, 0)
  const id = `${name} by ${WHO}`
  checkAgreement(id, ml_kem768.decapsulate(encapsulate(ours.publicKey), ours.secretKey), sent)
  const toThem = ml_kem768.encapsulate(keygen())
  checkAgreement(id, decapsulate(toThem.cipherText), toThem.sharedSecret)
  return [
    once(`${name} keygen: ${WHO}`, keygen),
    once(`${name} encapsulate: ${WHO}`, (i) => encapsulate(inTurn(samples, i).publicKey)),
    once(`${name} exchange: ${WHO}`, () => decapsulate(encapsulate(keygen()))),
  ]
}

const entrants: Entrants = async ({ wants }) =>
  addon ? [...(await secrets(addon, wants)), ...(wants(ml_kem768.name) ? kem(addon) : [])] : []

export default entrants
