import { readFileSync } from 'node:fs'
import { setBackend } from '../../src/entries/index.js'

/** The bytes of a committed module. */
export const prebuilt = (name) =>
  readFileSync(new URL(`../../wasm/prebuilt/${name}.wasm`, import.meta.url))

/** Node 20 has no relaxed SIMD. CI runs these tests on a current Node too. */
export const hasRelaxedSimd = WebAssembly.validate(prebuilt('p256-relaxed'))

export const availableBackends = hasRelaxedSimd ? ['simd', 'relaxed-simd'] : ['simd']

/** `npm run test:relaxed` leaves out the baseline, which `npm test` has on every Node. */
export const backends = process.env.CURVEWATT_RELAXED_ONLY ? ['relaxed-simd'] : availableBackends

export const useBackend = (backend) => setBackend(backend === 'simd' ? 'simd' : 'auto')

/** The flags that make a child process of this Node accept relaxed SIMD. */
export const relaxedFlags = hasRelaxedSimd ? [] : ['--experimental-wasm-relaxed-simd']
