export { type Schnorr, type SignedMessage, schnorr } from '../crypto/sign/schnorr.js'
