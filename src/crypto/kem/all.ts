import { ml_kem512 } from './ml-kem-512.js'
import { ml_kem768 } from './ml-kem-768.js'
import { ml_kem768_p256 } from './ml-kem-768-p256.js'
import { ml_kem768_x25519 } from './ml-kem-768-x25519.js'
import { ml_kem1024 } from './ml-kem-1024.js'
import { ml_kem1024_p384 } from './ml-kem-1024-p384.js'
import type { Kem } from './types.js'

/** Every KEM, in the order of the catalog. Importing this embeds all their modules. */
export const allKems: readonly Kem[] = [
  ml_kem512,
  ml_kem768,
  ml_kem1024,
  ml_kem768_x25519,
  ml_kem768_p256,
  ml_kem1024_p384,
]
