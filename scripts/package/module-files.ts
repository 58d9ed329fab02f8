/** How each copy of the code in dist comes by its WebAssembly, so that few copies of that are stored. */
import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Plugin } from 'rolldown'
import { prebuiltPath } from '../wasm/all.js'
import { embeddedName, embedding } from '../wasm/embed.js'

const flat = (name: string): string => name.replaceAll('/', '-')

/** The demo's folder must work alone, so it has a copy, but a deflated one. */
export const packedModules: Plugin = {
  name: 'packed-modules',
  load(id) {
    const name = embeddedName(id)
    return name ? embedding(name, true).join('\n') : null
  },
}

/** workerd compiles no bytes at run time: it imports .wasm files as compiled modules. */
export function modulesAsFiles(folder: string): Plugin {
  const used = new Set<string>()
  return {
    name: 'modules-as-files',
    resolveId: (id) => (id.endsWith('.wasm') ? { id, external: true } : null),
    load(id) {
      const name = embeddedName(id)
      if (!name) return null
      used.add(name)
      return `export { default } from './${flat(name)}.wasm'`
    },
    writeBundle() {
      for (const name of used) copyFileSync(prebuiltPath(name), join(folder, `${flat(name)}.wasm`))
    },
  }
}
