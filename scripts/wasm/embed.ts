/** Turns wasm/prebuilt and the catalog into src/generated. This needs no compiler. */
import { existsSync, readFileSync } from 'node:fs'
import { labCurves, labModuleId } from '../../src/catalog/lab-curves.js'
import { curveNames } from '../../src/catalog/names.js'
import { allCurveBuilds, allModules, prebuiltPath } from './all.js'
import { writeGenerated } from './generated.js'

export function embedModules(): void {
  for (const { name } of allModules) {
    if (name.startsWith('test/') || !existsSync(prebuiltPath(name))) continue
    const source = '../'.repeat(name.split('/').length + 1)
    writeGenerated({
      [`wasm/${name}`]: [
        `import type { WasmSource } from '${source}runtime/instantiate.js'`,
        `const value: WasmSource = '${readFileSync(prebuiltPath(name), 'hex')}'`,
        'export default value',
      ],
    })
  }
  const makers = {
    prime: ['primeCurve', 'sec1-curve', 'PrimeCurve'],
    binary: ['binaryCurve', 'sec1-curve', 'BinaryCurve'],
    montgomery: ['x25519Curve', 'x25519-curve', 'X25519Curve'],
  }
  for (const { id, name, fieldBytes, orderBits, knownAnswer } of allCurveBuilds) {
    const record = curveNames.find((each) => each.id === id)
    if (!record) continue
    const [make, file, type] = makers[record.kind]
    const relaxed = allModules.some((module) => module.name === `${id}-relaxed`)
    const members = `name: '${name}', fieldBytes: ${fieldBytes}, orderBits: ${orderBits}, baseline${relaxed ? `, relaxed: { source, knownAnswer: ${JSON.stringify(knownAnswer())} }` : ''}`
    writeGenerated({
      [`curves/${id}`]: [
        `import { ${make} } from '../../crypto/exchange/${file}.js'`,
        `import type { ${type} } from '../../crypto/exchange/types.js'`,
        `import baseline from '../wasm/${id}.js'`,
        relaxed ? `import source from '../wasm/${id}-relaxed.js'` : '',
        `/** ${record.summary} */`,
        `export const ${id}: ${type} = /* @__PURE__ */ ${make}({ ${members} })`,
      ],
    })
  }
  const labIds = labCurves.map(({ name }) => labModuleId(name))
  writeGenerated({
    'all-curves': [
      "import type { Curve } from '../crypto/exchange/types.js'",
      ...curveNames.map(({ id }) => `import { ${id} } from './curves/${id}.js'`),
      `export const allCurves: readonly Curve[] = [${curveNames.map(({ id }) => id).join(', ')}]`,
    ],
    'curve-loaders': [
      "import type { Sec1Curve, X25519Curve } from '../crypto/exchange/types.js'",
      'export const curveLoaders: Readonly<Record<string, () => Promise<Sec1Curve | X25519Curve>>> = {',
      ...curveNames.map(
        ({ id, name }) => `  '${name}': async () => (await import('./curves/${id}.js')).${id},`,
      ),
      '}',
    ],
    'lab-builds': [
      "import type { Builds } from '../study/lab/bench.js'",
      ...labIds.flatMap((id) => [
        `import ${id} from './wasm/lab/${id}.js'`,
        `import ${id}Counted from './wasm/lab/${id}-counted.js'`,
      ]),
      'export const builds: Readonly<Record<string, Builds>> = {',
      ...labIds.map((id) => `  ${id}: { timed: ${id}, counted: ${id}Counted },`),
      '}',
    ],
  })
}
