import type { CurveIdentity } from '../../../src/catalog/identity.js'
import type { Constants } from '../../wasm/constants.js'
import { recordConstants } from '../../wasm/layouts.js'
import type { WasmModule } from '../../wasm/module.js'
import type { FieldBuild } from '../../wasm/prime-field.js'

/** One exchange curve: its modules, and what src/crypto/exchange/loader.ts needs to know of it. */
export interface CurveBuild {
  readonly identity: CurveIdentity
  /** The function in src/crypto/exchange that makes the curve object, its file, and its type. */
  readonly maker: { readonly name: string; readonly file: string; readonly type: string }
  /** The baseline, and then the relaxed build if there is one. */
  readonly modules: readonly WasmModule[]
  readonly fieldBytes: number
  readonly orderBits: number
  /** Computed here without the kernels. See `CurveModules`. */
  knownAnswer(): readonly [string, string, string]
}

export const exchangeModule = (
  name: string,
  entry: string,
  constants: Constants,
  stackBytes: number,
): WasmModule => ({
  name,
  kind: 'exchange',
  secrecy: 'constant-time',
  entry,
  constants: { ...constants, ...recordConstants(Number(constants.FIELD_BYTES)) },
  stackBytes,
})

/** All of it is wiped after each call, so it is small. test:evidence proves that it suffices. */
export const primeStackBytes = (field: FieldBuild): number => 1024 + 64 * field.elementBytes
