export { type EsbuildPlugin, esbuild } from '../node/overlay/esbuild.js'
export type { OverlayOptions } from '../node/overlay/options.js'
export { type VitePlugin, vite } from '../node/overlay/vite.js'
export { type WebpackPlugin, webpack } from '../node/overlay/webpack.js'
