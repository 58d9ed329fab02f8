import type { Constants } from './constants.js'
import type { GeneratedFiles } from './generated.js'

/** One compilation unit. It serves one curve or parameter set, and one capability. */
export interface WasmModule {
  /**
   * Its path under wasm/prebuilt, without the extension. Those in test/ are not shipped. A name
   * that ends in `-relaxed` is compiled with relaxed SIMD.
   */
  readonly name: string
  /** The folder of scripts/kinds whose evidence.ts knows how to drive it. */
  readonly kind: string
  /**
   * 'constant-time' modules may be given secrets, and must pass every evidence suite. 'none' is for
   * those that see public data only, or that are for study and promise nothing.
   */
  readonly secrecy: 'constant-time' | 'none'
  /** The C file, under wasm/. */
  readonly entry: string
  readonly constants: Constants
  /** A multiple of 16. The stack lies first in memory, so running out of it traps. */
  readonly stackBytes: number
  /** Whether it is built with the hooks that count and trace. */
  readonly counted?: boolean
}

export const isRelaxed = ({ name }: WasmModule): boolean => name.endsWith('-relaxed')

export const isShipped = ({ name }: WasmModule): boolean => !name.startsWith('test/')

/** One of the module's constants, which must be a number. */
export function numberOf({ name, constants }: WasmModule, constant: string): number {
  const value = constants[constant]
  if (typeof value === 'number' || typeof value === 'bigint') return Number(value)
  throw new Error(`${name} has no number ${constant}`)
}

/** What the build.ts of each folder in scripts/kinds exports by default. */
export interface Kind {
  readonly modules: readonly WasmModule[]
  /**
   * Whether its modules are embedded deflated. That keeps the package small, but takes a library and
   * cannot be sent to a pool's workers, so it is for study alone.
   */
  readonly packed?: boolean
  /** Files for src/generated, besides the wasm/NAME.ts that every shipped module gets. */
  generated?(): GeneratedFiles
}
