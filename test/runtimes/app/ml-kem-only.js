import { ml_kem768 } from 'curvewatt/ml-kem'

const { secretKey, publicKey } = ml_kem768.keygen()
console.log(ml_kem768.decapsulate(ml_kem768.encapsulate(publicKey).cipherText, secretKey))
