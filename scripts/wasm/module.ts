/** One compilation unit over one field. */
export interface WasmModule {
  /**
   * Its path under wasm/prebuilt, without the extension. Those in test/ are not shipped. A name
   * that ends in `-relaxed` is compiled with relaxed SIMD.
   */
  readonly name: string
  /** The C file, under wasm/. */
  readonly entry: string
  /** The lines of its constants.h. */
  readonly constants: readonly string[]
  /** A multiple of 16. The stack lies first in memory, so running out of it traps. */
  readonly stackBytes: number
}

export const isRelaxed = (module: WasmModule): boolean => module.name.endsWith('-relaxed')

/** The builds of one exchange curve, and what src/crypto/exchange/loader.ts needs to know of them. */
export interface CurveBuild {
  /** The baseline module's name. The relaxed one, if any, is `${id}-relaxed`. */
  readonly id: string
  readonly name: string
  readonly fieldBytes: number
  readonly orderBits: number
  /** Computed here without the kernels. See `CurveModules`. */
  knownAnswer(): readonly [string, string, string]
}

/** What each file in families/ exports by default. */
export interface Family {
  readonly modules: readonly WasmModule[]
  readonly curves?: readonly CurveBuild[]
}
