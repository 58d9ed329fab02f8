/** How the evidence suites drive the module that signs. */
import { CHUNK_BYTES, DIGEST_BYTES } from '../../../src/crypto/sign/layout.js'
import { complete, NONE_ZERO } from '../../evidence/bounds-driving.js'
import { type Check, type Exports, mustFind } from '../../evidence/check.js'
import { exportedFunctions, listingOf } from '../../evidence/disassemble.js'
import { type Driver, fieldProductOpcode } from '../../evidence/driver.js'
import { moduleNamed } from '../../evidence/modules.js'
import { noise, orderOf, outcome, type Scenario, secretsBelow } from '../../evidence/scenarios.js'
import { checkSecrets } from '../../evidence/secrets.js'
import { numberOf, type WasmModule } from '../../wasm/module.js'

function signBySchnorr(wasm: Exports, chunkLengths: readonly number[]): number {
  for (const step of ['schnorr_begin', 'schnorr_commit']) {
    wasm.call(step)
    for (const length of chunkLengths) wasm.call('absorb', length)
  }
  return wasm.call('schnorr_end')
}

function scenarios(wasm: Exports, module: WasmModule): Scenario[] {
  const size = numberOf(module, 'FIELD_BYTES')
  const { few, many } = secretsBelow(orderOf(module), size)
  const seedBytes = numberOf(module, 'SEED_BYTES')
  const seeds = secretsBelow(1n << BigInt(8 * seedBytes), seedBytes).few

  /** The message and the extra bytes change with the key, so they count as secrets too. */
  const scenario = (name: string, secrets: Buffer[], call: () => number): Scenario => ({
    name,
    secrets,
    run(secret) {
      wasm.memory.set(secret, wasm.call('secret_address'))
      wasm.memory.set(noise(`extra ${secret.join()}`, DIGEST_BYTES), wasm.call('extra_address'))
      wasm.memory.set(noise(`message ${secret.join()}`, CHUNK_BYTES), wasm.call('chunk_address'))
      const status = call() ?? 0
      const key = outcome(wasm, status, wasm.call('secret_address'), size)
      return `${key} ${outcome(wasm, status, wasm.call('output_address'), 2 * size + 1)}`
    },
  })
  const publicKey = () => wasm.call('schnorr_public_key')
  publicKey() // The first call builds the tables, which are public.
  wasm.call('wipe')
  return [
    scenario('secret_from_seed', seeds, () => wasm.call('secret_from_seed')),
    scenario('schnorr_public_key', many, publicKey),
    scenario('Schnorr on 32 bytes', many, () => signBySchnorr(wasm, [32])),
    scenario('Schnorr on no bytes', few, () => signBySchnorr(wasm, [])),
    scenario('Schnorr on two chunks', few, () => signBySchnorr(wasm, [CHUNK_BYTES, 60])),
    ...[0, 1].map((hasExtra) => ({
      ...scenario(`ecdsa_sign(${hasExtra})`, hasExtra ? few : many, () =>
        wasm.call('ecdsa_sign', hasExtra),
      ),
      declassifies: 4, // one mask: whether the first nonce would do
    })),
  ]
}

function onBounds(wasm: Exports): RegExp {
  wasm.call('bounds_answer', NONE_ZERO) // or r would be zero, and no nonce would do
  wasm.memory[wasm.call('secret_address') + 1] = 1
  complete(wasm, 'schnorr_public_key')
  if (signBySchnorr(wasm, [32]) !== 0) throw new Error('Schnorr signing stopped early')
  complete(wasm, 'ecdsa_sign', 0)
  return /^(secret_from_seed|wipe|declassify)$/ // which do no field arithmetic
}

/** The shipped binary, but the last thing that `wipe` erases, the signer with its nonce, stays. */
const nonceControl: Check = {
  module: 'secp256k1-sign',
  control: 'a nonce that is not wiped',
  run() {
    const listing = listingOf('secp256k1-sign')
    const wipe = exportedFunctions(listing).get('wipe')
    const functions = listing.functions.map((code, index) => {
      if (index !== wipe) return code
      const last = code.body.lastIndexOf('memory.fill')
      const body = code.body.flatMap((line, at) => (at === last ? ['drop', 'drop', 'drop'] : line))
      return { ...code, body }
    })
    return mustFind(/leaves a trace/, () =>
      checkSecrets(moduleNamed('secp256k1-sign'), { ...listing, functions }),
    )
  },
}

export default {
  scenarios,
  productOpcode: fieldProductOpcode,
  onBounds,
  checks: () => ({ secrets: [nonceControl] }),
} satisfies Driver
