import { p503Parameters } from '../../catalog/sidh.js'
import baseline from '../../generated/wasm/sidh/p503.js'
import relaxed from '../../generated/wasm/sidh/p503-relaxed.js'
import { sidh } from './exchange.js'
import type { Sidh } from './types.js'

/** SIDH over p503, once set beside P-256. It was broken in 2022 and protects nothing. */
export const p503: Sidh = /* @__PURE__ */ sidh(p503Parameters, baseline, relaxed)
