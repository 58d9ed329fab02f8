/** Builds dist from src and the committed wasm. It needs npm packages alone, and no compiler. */
import { rmSync, writeFileSync } from 'node:fs'
import { bundlePackage } from './package/bundle.js'
import { emitDeclarations } from './package/declarations.js'
import { bundlePoolWorker } from './package/pool-worker.js'
import { embedModules } from './wasm/embed.js'

rmSync('dist', { recursive: true, force: true })
embedModules()
await bundlePoolWorker()
await bundlePackage()
emitDeclarations()
writeFileSync('dist/.built', '') // its time tells scripts/ready.mjs whether dist is current
