/** Turns wasm/prebuilt into the TypeScript modules of src/generated. This needs no compiler. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { allCurveBuilds, allModules, prebuiltPath } from './all.js'
import type { CurveBuild } from './module.js'

export const generatedFolder = fileURLToPath(new URL('../../src/generated', import.meta.url))

function writeModule(name: string, type: string, file: string, imports: string[], value: string) {
  const path = join(generatedFolder, `${name}.ts`)
  const source = '../'.repeat(name.split('/').length)
  const text = [
    '// Generated from wasm/prebuilt by npm run build.',
    `import type { ${type} } from '${source}runtime/${file}.js'`,
    ...imports,
    `const value: ${type} = ${value}`,
    'export default value\n',
  ].join('\n')
  if (existsSync(path) && readFileSync(path, 'utf8') === text) return
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, text)
}

function writeCurve({ id, name, fieldBytes, orderBits, knownAnswer }: CurveBuild): void {
  const imports = [`import baseline from './wasm/${id}.js'`]
  let members = `name: '${name}', fieldBytes: ${fieldBytes}, orderBits: ${orderBits}, baseline`
  if (allModules.some((module) => module.name === `${id}-relaxed`)) {
    imports.push(`import source from './wasm/${id}-relaxed.js'`)
    members += `, relaxed: { source, knownAnswer: ${JSON.stringify(knownAnswer())} }`
  }
  writeModule(id, 'CurveModules', 'loader', imports, `{ ${members} }`)
}

const isShipped = (name: string): boolean => !name.startsWith('test/')

/** Writes wasm/NAME.ts for each shipped module, and ID.ts for each exchange curve. */
export function embedModules(): void {
  for (const { name } of allModules) {
    if (!isShipped(name) || !existsSync(prebuiltPath(name))) continue
    const hex = readFileSync(prebuiltPath(name), 'hex')
    writeModule(`wasm/${name}`, 'WasmSource', 'instantiate', [], `'${hex}'`)
  }
  for (const curve of allCurveBuilds) if (isShipped(curve.id)) writeCurve(curve)
}
