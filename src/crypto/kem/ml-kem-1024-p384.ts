import { mlKem1024P384 } from '../../catalog/kems.js'
import { p384 } from '../../generated/curves/p384.js'
import { hybridKem, sec1Group } from './hybrid.js'
import { module1024 } from './ml-kem-1024.js'
import type { Kem } from './types.js'

/** ML-KEM-1024 with P-384. */
export const ml_kem1024_p384: Kem = /* @__PURE__ */ hybridKem(
  mlKem1024P384,
  module1024,
  /* @__PURE__ */ sec1Group(p384),
)
