import { ml_kem768_x25519 } from 'curvewatt/hybrid'

console.log(ml_kem768_x25519.encapsulate(ml_kem768_x25519.keygen().publicKey))
