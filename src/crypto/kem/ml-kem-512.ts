import { mlKem512 } from '../../catalog/kems.js'
import source from '../../generated/wasm/ml-kem-512.js'
import { type KemModule, kemModule } from './abi.js'
import { mlKem } from './ml-kem.js'
import type { MlKem } from './types.js'

const module512: KemModule = /* @__PURE__ */ kemModule(mlKem512, source)

/** ML-KEM-512 (FIPS 203), for security category 1. Most protocols choose ML-KEM-768. */
export const ml_kem512: MlKem = /* @__PURE__ */ mlKem(module512)
