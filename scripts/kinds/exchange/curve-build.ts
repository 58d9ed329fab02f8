import type { CurveIdentity } from '../../../src/catalog/identity.js'
import type { Constants } from '../../wasm/constants.js'
import { recordConstants } from '../../wasm/layouts.js'
import { isRelaxed, type WasmModule } from '../../wasm/module.js'
import type { FieldBuild } from '../../wasm/prime-field.js'

/** One exchange curve: its modules, and what src/crypto/common/loader.ts needs to know of it. */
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

/** The `CurveModules` of a curve as source text, for the module `name` and its relaxed build. */
export function curveModulesSource(build: CurveBuild, name: string) {
  const { identity, modules, fieldBytes, orderBits } = build
  const imports = [`import baseline from '../wasm/${name}.js'`]
  let members = `name: '${identity.name}', fieldBytes: ${fieldBytes}, orderBits: ${orderBits}, baseline`
  if (modules.some(isRelaxed)) {
    imports.push(`import source from '../wasm/${name}-relaxed.js'`)
    members += `, relaxed: { source, knownAnswer: ${JSON.stringify(build.knownAnswer())} }`
  }
  return { imports, object: `{ ${members} }` }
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
