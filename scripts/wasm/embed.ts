/** Turns wasm/prebuilt and the catalog into src/generated. This needs no compiler. */
import { existsSync, readFileSync } from 'node:fs'
import { allKinds, allModules, prebuiltPath } from './all.js'
import { writeGenerated } from './generated.js'
import { isShipped } from './module.js'

export function embedModules(): void {
  for (const { name } of allModules.filter(isShipped)) {
    if (!existsSync(prebuiltPath(name))) continue
    const source = '../'.repeat(name.split('/').length + 1)
    writeGenerated({
      [`wasm/${name}`]: [
        `import type { WasmSource } from '${source}runtime/instantiate.js'`,
        `const value: WasmSource = '${readFileSync(prebuiltPath(name), 'hex')}'`,
        'export default value',
      ],
    })
  }
  for (const kind of allKinds) writeGenerated(kind.generated?.() ?? {})
}
