import { mlKem768 } from '../../catalog/kems.js'
import source from '../../generated/wasm/ml-kem-768.js'
import { type KemModule, kemModule } from './abi.js'
import { mlKem } from './ml-kem.js'
import type { MlKem } from './types.js'

export const module768: KemModule = /* @__PURE__ */ kemModule(mlKem768, source)

/** ML-KEM-768 (FIPS 203), for security category 3: the usual choice. */
export const ml_kem768: MlKem = /* @__PURE__ */ mlKem(module768)
