/** `npm run build:demo`: writes the static demo to dist/demo. */
import { embedModules } from '../wasm/embed.js'
import { buildDemo } from './build.js'

embedModules()
await buildDemo('dist/demo')
console.log('The demo is in dist/demo. Any static host can serve it, under any path.')
