import probe from '../generated/wasm/probe.js'
import { instantiate } from './instantiate.js'

/** Remembered, since every instance takes address space until it is collected. */
let hasStarted = false

/**
 * Whether exchanges can run here: WebAssembly exists, has SIMD, and no Content Security Policy
 * blocks it. This compiles a tiny module to find out, and never throws.
 */
export function isSupported(): boolean {
  try {
    if (!hasStarted) instantiate(probe)
    hasStarted = true
    return true
  } catch {
    return false
  }
}
