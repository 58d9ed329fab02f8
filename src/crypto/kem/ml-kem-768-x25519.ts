import { mlKem768X25519 } from '../../catalog/kems.js'
import { x25519 } from '../../generated/curves/x25519.js'
import { hybridKem, montgomeryGroup } from './hybrid.js'
import { module768 } from './ml-kem-768.js'
import type { Kem } from './types.js'

/** X-Wing: ML-KEM-768 with X25519, which WebCrypto calls MLKEM768-X25519. */
export const ml_kem768_x25519: Kem = /* @__PURE__ */ hybridKem(
  mlKem768X25519,
  module768,
  /* @__PURE__ */ montgomeryGroup(x25519),
)
