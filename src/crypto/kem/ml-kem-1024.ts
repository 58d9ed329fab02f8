import { mlKem1024 } from '../../catalog/kems.js'
import source from '../../generated/wasm/ml-kem-1024.js'
import { type KemModule, kemModule } from './abi.js'
import { mlKem } from './ml-kem.js'
import type { MlKem } from './types.js'

export const module1024: KemModule = /* @__PURE__ */ kemModule(mlKem1024, source)

/** ML-KEM-1024 (FIPS 203), for security category 5. */
export const ml_kem1024: MlKem = /* @__PURE__ */ mlKem(module1024)
