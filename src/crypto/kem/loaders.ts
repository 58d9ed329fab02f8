import type { Kem } from './types.js'

/** Every KEM by its name. Each loader fetches that KEM's modules, and no other's. */
export const kemLoaders: Readonly<Record<string, () => Promise<Kem>>> = {
  'ML-KEM-512': async () => (await import('./ml-kem-512.js')).ml_kem512,
  'ML-KEM-768': async () => (await import('./ml-kem-768.js')).ml_kem768,
  'ML-KEM-1024': async () => (await import('./ml-kem-1024.js')).ml_kem1024,
  'MLKEM768-X25519': async () => (await import('./ml-kem-768-x25519.js')).ml_kem768_x25519,
  'MLKEM768-P256': async () => (await import('./ml-kem-768-p256.js')).ml_kem768_p256,
  'MLKEM1024-P384': async () => (await import('./ml-kem-1024-p384.js')).ml_kem1024_p384,
}
