/** The points modules, and the files that wire them up. */
import { type WeierstrassCurve, weierstrassCurves } from '../../../src/catalog/prime-curves.js'
import { failures, scalarOperations } from '../../../src/crypto/points/layout.js'
import { numbered, statusConstants } from '../../wasm/constants.js'
import type { Kind, WasmModule } from '../../wasm/module.js'
import { toyCurves } from '../../wasm/toy-prime-curves.js'
import { curveModulesSource } from '../exchange/curve-build.js'
import { primeBuildOf, primeModules } from '../exchange/prime.js'

const curves = weierstrassCurves.filter(({ id }) => ['secp256k1', 'p256'].includes(id))

const modulesOf = (name: string, curve: WeierstrassCurve): WasmModule[] =>
  primeModules(name, curve).map((module) => ({
    ...module,
    kind: 'points',
    entry: 'entry/points.c',
    constants: {
      ...module.constants,
      ...statusConstants(failures),
      ...numbered('SCALAR', scalarOperations),
    },
  }))

function curveFile(curve: (typeof curves)[number]): string[] {
  const { id, name } = curve
  const { imports, object } = curveModulesSource(primeBuildOf(curve), `points/${id}`)
  return [
    "import { pointsOf } from '../../crypto/points/points.js'",
    "import type { Points } from '../../crypto/points/types.js'",
    ...imports,
    `/** Points and scalars of ${name}. */`,
    `export const ${id}: Points = /* @__PURE__ */ pointsOf(${object})`,
  ]
}

export default {
  modules: [
    ...curves.flatMap((curve) => modulesOf(`points/${curve.id}`, curve)),
    ...toyCurves.slice(0, 2).flatMap((curve) => modulesOf(`test/points-${curve.name}`, curve)),
  ],
  generated: () =>
    Object.fromEntries(curves.map((curve) => [`points/${curve.id}`, curveFile(curve)])),
} satisfies Kind
