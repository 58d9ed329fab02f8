import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build, type Plugin } from 'vite'
import { licenseCollector } from '../package/licenses.js'
import { packedModules } from '../package/module-files.js'

/** Builds the demo as a static folder that works under any path. src/generated must be current. */
export async function buildDemo(outDir: string): Promise<void> {
  const licenses = licenseCollector()
  await build({
    configFile: fileURLToPath(new URL('../../demo/vite.config.ts', import.meta.url)),
    logLevel: 'warn',
    plugins: [packedModules, licenses.plugin] as Plugin[],
    build: { outDir: resolve(outDir), emptyOutDir: true },
  })
  licenses.write(join(outDir, 'licenses.txt'))
}
