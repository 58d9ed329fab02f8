export { createECDH, createECDH as default, ECDH } from '../crypto/adapters/create-ecdh.js'
export { type Ecdh, forCurves, type KeyFormat } from '../crypto/adapters/node-ecdh.js'
