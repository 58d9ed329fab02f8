import probe from '../generated/wasm/probe.js'
import { instantiate } from './instantiate.js'

/**
 * Whether exchanges can run here: WebAssembly exists, has SIMD, and no Content Security Policy
 * blocks it. This compiles a tiny module to find out, and never throws.
 */
export function isSupported(): boolean {
  try {
    instantiate(probe)
    return true
  } catch {
    return false
  }
}
