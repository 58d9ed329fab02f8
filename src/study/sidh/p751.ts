import { p751Parameters } from '../../catalog/sidh.js'
import baseline from '../../generated/wasm/sidh/p751.js'
import relaxed from '../../generated/wasm/sidh/p751-relaxed.js'
import { sidh } from './exchange.js'
import type { Sidh } from './types.js'

/** SIDH over p751, once set beside P-384. It was broken in 2022 and protects nothing. */
export const p751: Sidh = /* @__PURE__ */ sidh(p751Parameters, baseline, relaxed)
