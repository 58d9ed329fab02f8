import { mlKem768P256 } from '../../catalog/kems.js'
import { p256 } from '../../generated/curves/p256.js'
import { hybridKem, sec1Group } from './hybrid.js'
import { module768 } from './ml-kem-768.js'
import type { Kem } from './types.js'

/** ML-KEM-768 with P-256. */
export const ml_kem768_p256: Kem = /* @__PURE__ */ hybridKem(
  mlKem768P256,
  module768,
  /* @__PURE__ */ sec1Group(p256),
)
