/** What the suites need to know of a kind of module: the default export of its evidence.ts. */
import { isRelaxed, type WasmModule } from '../wasm/module.js'
import type { Check, Exports } from './check.js'
import type { Scenario } from './scenarios.js'

export interface Driver {
  /**
   * Every way to call the module, for the checks of secret independence and with the sanitizers.
   * Together they must reach every function. A constant-time module needs this.
   */
  scenarios?(wasm: Exports, module: WasmModule): Scenario[]
  /** Whether the sanitizers also run a module that promises no secrecy. It needs `scenarios`. */
  alsoSanitize?(module: WasmModule): boolean
  /** The instruction that must do the module's products. A constant-time module needs this. */
  productOpcode?(module: WasmModule): RegExp
  /**
   * Takes the module through all its formulas while it runs on bounds, and gives the exports that it
   * may leave uncalled. A module over a prime field needs this.
   */
  onBounds?(wasm: Exports, module: WasmModule): RegExp
  /** Further checks and planted faults, by the name of the suite that they join. */
  checks?(): Readonly<Record<string, readonly Check[]>>
}

/** The instruction that does the products of wasm/field. */
export function fieldProductOpcode(module: WasmModule): RegExp {
  if (!isOverPrimeField(module)) {
    return isRelaxed(module) ? /^i8x16\.relaxed_swizzle$/ : /^i8x16\.swizzle$/
  }
  return isRelaxed(module) ? /^f64x2\.relaxed_madd$/ : /^i64x2\.extmul_/
}

export const isOverPrimeField = ({ constants }: WasmModule): boolean => 'FE_BACK_END' in constants
