/** Starts a curve's module on first use, and decides which build that is. */
import { backendLoader } from '../../runtime/backend.js'
import { fromHex } from '../../runtime/bytes.js'
import type { WasmSource } from '../../runtime/instantiate.js'
import { type CurveExports, type CurveKernel, multiply, startKernel } from './curve-abi.js'
import { FORM_UNCOMPRESSED, FORM_X } from './layout.js'

/** A curve as the build describes it, in src/generated. */
export interface CurveModules {
  readonly name: string
  readonly fieldBytes: number
  readonly orderBits: number
  readonly baseline: WasmSource
  readonly relaxed?: {
    readonly source: WasmSource
    /** In hex: a secret key, a point without its prefix, and the x of their product. */
    readonly knownAnswer: readonly [string, string, string]
  }
}

/**
 * The relaxed build, if this engine can be trusted with it. One that does not fuse multiply-adds
 * runs it without complaint and gets wrong answers, so it must pass a probe and a whole exchange.
 */
function startRelaxed<Exports extends CurveExports>({
  relaxed,
  fieldBytes,
}: CurveModules): CurveKernel<Exports> | null {
  if (!relaxed) return null
  const kernel = startKernel<Exports>(relaxed.source, fieldBytes, 'relaxed-simd')
  if (kernel.exports.relaxed_is_sound?.() === 0) return null
  const [secretKey, point, expected] = relaxed.knownAnswer
  const bytes = fromHex(point)
  const record = {
    tag: bytes.length > fieldBytes ? FORM_UNCOMPRESSED : FORM_X,
    bytes,
    prefixed: false,
  }
  const answer = multiply(kernel, fromHex(secretKey), record, FORM_X)
  return String(answer) === String(fromHex(expected)) ? kernel : null
}

/** `Exports` is the caller's word for what this kind of module exports. */
export function kernelLoader<Exports extends CurveExports>(
  modules: CurveModules,
): () => CurveKernel<Exports> {
  return backendLoader(
    () => startKernel(modules.baseline, modules.fieldBytes, 'simd'),
    () => startRelaxed(modules),
  )
}
