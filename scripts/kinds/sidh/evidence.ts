/** How the evidence suites drive the modules of SIDH. */
import { boundsControl, carryControl } from '../../evidence/bounds.js'
import { complete, NONE_ZERO } from '../../evidence/bounds-driving.js'
import type { Exports } from '../../evidence/check.js'
import { type Driver, fieldProductOpcode } from '../../evidence/driver.js'
import { bigEndian, integerOf, noise, outcome, type Scenario } from '../../evidence/scenarios.js'
import { numberOf, type WasmModule } from '../../wasm/module.js'

function scenarios(wasm: Exports, module: WasmModule): Scenario[] {
  const [secretAddress, key] = [wasm.call('secret_address'), wasm.call('key_address')]
  const keyBytes = numberOf(module, 'PUBLIC_KEY_BYTES')
  function secretsOf(isBob: number): Buffer[] {
    const bits = numberOf(module, isBob ? 'BOB_SECRET_BITS' : 'ALICE_SECRET_BITS')
    const length = Math.ceil(bits / 8)
    const top = (1n << BigInt(bits)) - 1n
    const values = [integerOf(noise('secret', length)) & top, 0n, 1n, top]
    return values.map((value) => bigEndian(value, length).reverse())
  }
  function call(name: string, isBob: number, secret: Uint8Array, peer: Uint8Array): string {
    wasm.memory.set(secret, secretAddress)
    wasm.memory.set(peer, key)
    const status = wasm.call(name, isBob)
    if (status !== 0) throw new Error(`${name} gave status ${status}`)
    return outcome(wasm, status, key, keyBytes)
  }
  return [0, 1].flatMap((isBob) => {
    const other = call('public_key', 1 - isBob, Uint8Array.of(7), new Uint8Array())
    const peer = Buffer.from(other.slice(2), 'hex')
    wasm.call('wipe')
    return ['public_key', 'shared_secret'].map((name) => ({
      name: `${name}(${isBob})`,
      secrets: secretsOf(isBob),
      run: (secret: Uint8Array) => call(name, isBob, secret, peer),
    }))
  })
}

function stepsOnBounds(wasm: Exports, module: WasmModule): void {
  const degenerate = numberOf(module, 'STATUS_DEGENERATE_KEY')
  for (const isBob of [0, 1]) {
    wasm.call('wipe')
    wasm.call('bounds_answer', NONE_ZERO)
    complete(wasm, 'public_key', isBob)
    wasm.call('wipe')
    // With no zeros the curve exists, and the walk runs to its end, where the basis is refused.
    const status = wasm.call('shared_secret', isBob)
    if (status !== degenerate) throw new Error(`shared_secret stopped with status ${status}`)
  }
}

function operationsOnBounds(wasm: Exports): void {
  wasm.call('prepare')
  for (const add of [0, 1]) {
    for (const fermat of [0, 1]) {
      wasm.call('repeat_affine', add, fermat, 1)
      wasm.call('write_result')
    }
    wasm.call('repeat_projective', add, 1)
    wasm.call('write_result')
  }
  wasm.call('repeat_tripling', 1)
  wasm.call('write_result')
}

export default {
  scenarios,
  productOpcode: fieldProductOpcode,
  onBounds(wasm, module) {
    if (module.entry === 'entry/sidh.c') stepsOnBounds(wasm, module)
    else operationsOnBounds(wasm)
    return /^wipe$/
  },
  checks: () => ({
    bounds: [
      carryControl('sidh/p503', 'field/fp2.h'),
      boundsControl('sidh/p751-relaxed', 'crowded pieces left uncarried', {
        header: 'field/prime/reduce/fused_montgomery_rows.h',
        original: /make_room\(wide\);/,
        faulty: '',
      }),
    ],
  }),
} satisfies Driver
