/** The overlay as a plugin of esbuild, of whose types this states the part that it uses. */
import type { OverlayOptions } from './options.js'
import { Overlay, PLUGIN_NAME } from './overlay.js'
import { moduleSource, type StandIn } from './stand-in.js'
import { NOBLE_IMPORT } from './table.js'

interface Import {
  path: string
  importer: string
  resolveDir: string
  kind:
    | 'entry-point'
    | 'import-statement'
    | 'require-call'
    | 'dynamic-import'
    | 'require-resolve'
    | 'import-rule'
    | 'composes-from'
    | 'url-token'
  pluginData?: unknown
}

interface Build {
  initialOptions: { absWorkingDir?: string; logLevel?: string }
  resolve(
    path: string,
    options: Omit<Import, 'path'>,
  ): Promise<{ path: string; external: boolean; errors: unknown[] }>
  onResolve(
    options: { filter: RegExp },
    callback: (args: Import) => Promise<object | undefined>,
  ): void
  onLoad(
    options: { filter: RegExp; namespace: string },
    callback: (args: { path: string; pluginData: unknown }) => object,
  ): void
  onEnd(callback: () => object): void
}

export interface EsbuildPlugin {
  name: string
  setup(build: Build): void
}

/** Marks our own question to the resolver, which asks every plugin again. */
const ASKING = Symbol(PLUGIN_NAME)

/** `isReported` is false where another plugin gives the account. */
export function esbuildPlugin(overlay: Overlay, isReported: boolean): EsbuildPlugin {
  return {
    name: PLUGIN_NAME,
    setup(build) {
      const { absWorkingDir = process.cwd(), logLevel } = build.initialOptions
      build.onResolve(
        { filter: NOBLE_IMPORT },
        async ({ path, importer, resolveDir, kind, pluginData }) => {
          if (pluginData === ASKING) return undefined
          const original = await build.resolve(path, {
            importer,
            resolveDir,
            kind,
            pluginData: ASKING,
          })
          if (original.external || original.errors.length > 0) return undefined
          const standIn = overlay.standInFor(path, original.path)
          return (
            standIn && {
              path: original.path,
              namespace: PLUGIN_NAME,
              pluginData: standIn,
              sideEffects: false,
            }
          )
        },
      )
      build.onLoad({ filter: /^/, namespace: PLUGIN_NAME }, ({ path, pluginData }) => ({
        contents: moduleSource(pluginData as StandIn, path),
        resolveDir: absWorkingDir,
      }))
      if (!isReported) return
      build.onEnd(() => {
        const { account, warning } = overlay
        // esbuild prints no warning that comes this late. Standard output may be where the bundle goes.
        if (logLevel !== 'silent') console.error([account, warning].filter(Boolean).join('\n'))
        return { warnings: warning ? [{ text: warning }] : [] }
      })
    },
  }
}

/** For esbuild's `plugins`: makes the packages that are built on noble run on these kernels. */
export const esbuild = (options: OverlayOptions = {}): EsbuildPlugin =>
  esbuildPlugin(new Overlay(options), true)
