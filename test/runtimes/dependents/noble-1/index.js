// From this folder, @noble/curves is NDK's copy of version 1.
export { schnorr } from '@noble/curves/secp256k1'
