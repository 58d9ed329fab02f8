import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'vite'

/** Builds the demo as a static folder that works under any path. src/generated must be current. */
export async function buildDemo(outDir: string): Promise<void> {
  await build({
    configFile: fileURLToPath(new URL('../../demo/vite.config.ts', import.meta.url)),
    logLevel: 'warn',
    build: { outDir: resolve(outDir), emptyOutDir: true },
  })
}
