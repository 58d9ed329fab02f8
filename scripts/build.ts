/** Builds dist from src and the committed wasm. It needs npm packages alone, and no compiler. */
import { rmSync, writeFileSync } from 'node:fs'
import { buildDemo } from './demo/build.js'
import { bundlePackage } from './package/bundle.js'
import { embedTexts } from './package/embedded.js'
import { emitCompanion, emitDeclarations } from './package/tsc-output.js'
import { embedModules } from './wasm/embed.js'
import { generatedFolder } from './wasm/generated.js'

for (const stale of ['dist', generatedFolder]) rmSync(stale, { recursive: true, force: true })
embedModules()
await embedTexts()
await bundlePackage()
emitDeclarations()
emitCompanion()
await buildDemo('dist/demo')
writeFileSync('dist/.built', '') // its time tells scripts/ready.mjs whether dist is current
