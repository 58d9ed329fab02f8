/** Starts a curve's module on first use, and decides which build that is. */
import { backendChoice } from './backend.js'
import type { WasmSource } from './instantiate.js'
import { FORM_UNCOMPRESSED, FORM_X, Kernel } from './kernel.js'

/** A curve as the build describes it, in src/generated. */
export interface CurveModules {
  readonly name: string
  readonly fieldBytes: number
  readonly baseline: WasmSource
  readonly relaxed?: {
    readonly source: WasmSource
    /** In hex: a secret key, a point without its prefix, and the x of their product. */
    readonly knownAnswer: readonly [string, string, string]
  }
}

const fromHex = (hex: string): Uint8Array =>
  Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16))

/**
 * The relaxed build, if this engine can be trusted with it. One that does not fuse multiply-adds
 * runs it without complaint and gets wrong answers, so it must pass a probe and a whole exchange.
 */
function startRelaxed({ relaxed, fieldBytes }: CurveModules): Kernel | null {
  if (!relaxed) return null
  try {
    const kernel = new Kernel(relaxed.source, fieldBytes, 'relaxed-simd')
    if (!kernel.isSound()) return null
    const [secretKey, point, expected] = relaxed.knownAnswer
    const record = { tag: FORM_UNCOMPRESSED, bytes: fromHex(point), prefixed: false }
    const answer = kernel.multiply(fromHex(secretKey), record, FORM_X)
    return String(answer) === String(fromHex(expected)) ? kernel : null
  } catch {
    return null // no relaxed SIMD; if anything else is missing, starting the baseline says what
  }
}

export function kernelLoader(modules: CurveModules): () => Kernel {
  let baseline: Kernel | undefined
  let relaxed: Kernel | null | undefined
  return () => {
    if (backendChoice() === 'auto') {
      if (relaxed === undefined) relaxed = startRelaxed(modules)
      if (relaxed) return relaxed
    }
    baseline ??= new Kernel(modules.baseline, modules.fieldBytes, 'simd')
    return baseline
  }
}
