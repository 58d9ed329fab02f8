/** The exchange: the modules of every curve in the catalog, and the files that wire them up. */
import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { curveNames } from '../../../src/catalog/names.js'
import type { Kind } from '../../wasm/module.js'
import { binaryBuilds, toyBinaryModules } from './binary.js'
import { type CurveBuild, curveModulesSource } from './curve-build.js'
import { montgomeryBuilds } from './montgomery.js'
import { primeBuilds, toyPrimeModules } from './prime.js'

const builds = [...primeBuilds, ...montgomeryBuilds, ...binaryBuilds]

function curveFile(build: CurveBuild): string[] {
  const { identity, maker } = build
  const { imports, object } = curveModulesSource(build, identity.id)
  return [
    `import { ${maker.name} } from '../../crypto/exchange/${maker.file}.js'`,
    `import type { ${maker.type} } from '../../crypto/exchange/types.js'`,
    ...imports,
    `/** ${identity.summary} */`,
    `export const ${identity.id}: ${maker.type} = /* @__PURE__ */ ${maker.name}(${object})`,
  ]
}

/** Changes with the code that moves bytes between curves, pools, workers and modules. */
function abiVersion(): string {
  const hash = createHash('sha256')
  for (const name of ['crypto/common', 'crypto/exchange', 'crypto/pool', 'runtime']) {
    const folder = new URL(`../../../src/${name}/`, import.meta.url)
    for (const file of readdirSync(folder).sort()) {
      hash.update(readFileSync(new URL(file, folder), 'utf8').replace(/\s/g, ''))
    }
  }
  return hash.digest('hex').slice(0, 12)
}

const TYPES = "from '../crypto/exchange/types.js'"

export default {
  modules: [...builds.flatMap(({ modules }) => modules), ...toyPrimeModules, ...toyBinaryModules],
  generated: () => ({
    ...Object.fromEntries(builds.map((build) => [`curves/${build.identity.id}`, curveFile(build)])),
    'abi-version': [`export const abiVersion = '${abiVersion()}'`],
    'all-curves': [
      `import type { Curve } ${TYPES}`,
      ...curveNames.map(({ id }) => `import { ${id} } from './curves/${id}.js'`),
      `export const allCurves: readonly Curve[] = [${curveNames.map(({ id }) => id).join(', ')}]`,
    ],
    'curve-loaders': [
      `import type { Sec1Curve, XdhCurve } ${TYPES}`,
      'export const curveLoaders: Readonly<Record<string, () => Promise<Sec1Curve | XdhCurve>>> = {',
      ...curveNames.map(
        ({ id, name }) => `  '${name}': async () => (await import('./curves/${id}.js')).${id},`,
      ),
      '}',
    ],
  }),
} satisfies Kind
