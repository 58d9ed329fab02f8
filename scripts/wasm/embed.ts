/** Turns wasm/prebuilt and the catalog into src/generated. This needs no compiler. */
import { existsSync, readFileSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import { deflateRawSync } from 'node:zlib'
import { allKinds, prebuiltPath } from './all.js'
import { generatedFolder, writeGenerated } from './generated.js'
import { isShipped } from './module.js'
import { textOf, twinFiles } from './twins.js'

/** A module as `unpack` takes it. */
export const packedText = (name: string): string =>
  deflateRawSync(readFileSync(prebuiltPath(name)), { level: 9 }).toString('base64')

/** The lines of src/generated/wasm/NAME.ts, whose default export is that module. */
export function embedding(name: string, packed: boolean): string[] {
  const source = '../'.repeat(name.split('/').length + 1)
  const value = packed ? `() => unpack('${packedText(name)}')` : JSON.stringify(textOf(name))
  return [
    `import type { WasmSource } from '${source}runtime/instantiate.js'`,
    ...(packed ? [`import { unpack } from '${source}study/unpack.js'`] : []),
    `const value: WasmSource = ${value}`,
    'export default value',
  ]
}

/** The name of the module that a file embeds, or undefined for any other file. */
export function embeddedName(file: string): string | undefined {
  const path = relative(join(generatedFolder, 'wasm'), file).split(sep).join('/')
  return /^(?!\.\.)([\w/-]+)\.[jt]s$/.exec(path)?.[1]
}

export function embedModules(): void {
  for (const { modules, packed = false } of allKinds) {
    const names = modules
      .filter(isShipped)
      .map(({ name }) => name)
      .filter((name) => existsSync(prebuiltPath(name)))
    const twins = names.filter((name) => !packed && names.includes(`${name}-relaxed`))
    for (const name of twins) writeGenerated(twinFiles(name))
    for (const name of names.filter((each) => !twins.includes(each.replace(/-relaxed$/, '')))) {
      writeGenerated({ [`wasm/${name}`]: embedding(name, packed) })
    }
  }
  for (const kind of allKinds) writeGenerated(kind.generated?.() ?? {})
}
