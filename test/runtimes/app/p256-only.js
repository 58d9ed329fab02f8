import { p256 } from 'curvewatt'

console.log(p256.deriveSecret(p256.keygen().secretKey, p256.keygen().publicKey))
