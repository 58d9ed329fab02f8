/** The overlay as a plugin of Vite, of whose types this states the part that it uses. */
import { dirname, join } from 'node:path'
import { esbuildPlugin } from './esbuild.js'
import { Overlay, PLUGIN_NAME, type StandIn } from './stand-in.js'
import { NOBLE_IMPORT } from './table.js'

interface ResolveOptions {
  kind?: string
  /** Set while the development server looks for packages to prebundle. */
  scan?: boolean
}

interface Context {
  meta?: { rolldownVersion?: string }
  resolve(
    id: string,
    importer: string,
    options: object,
  ): Promise<{ id: string; external?: unknown } | null>
  warn(message: string): void
}

/** Its other members are hooks, which only Vite calls. */
export interface VitePlugin {
  name: string
  enforce: 'pre'
}

const PREFIX = `\0${PLUGIN_NAME}:`

/** The hooks that serve alike in a build, in its workers, in development and in prebundling. */
function resolver(overlay: Overlay, root: () => string) {
  const met = new Map<
    string,
    { standIn: StandIn; specifier: string; importer: string; options: object }
  >()
  return {
    name: PLUGIN_NAME,
    enforce: 'pre' as const,
    async resolveId(
      this: Context,
      specifier: string,
      importer: string | undefined,
      options: ResolveOptions,
    ) {
      const own = met.get(importer ?? '')
      if (own) {
        // A stand-in gets noble as its first importer would have, and curvewatt as the application does.
        return specifier === own.specifier
          ? this.resolve(specifier, own.importer, own.options)
          : this.resolve(specifier, join(root(), 'index.html'), { skipSelf: true })
      }
      if (!importer || options.scan || !NOBLE_IMPORT.test(specifier)) return null
      const forwarded = { ...options, skipSelf: true }
      const original = await this.resolve(specifier, importer, forwarded)
      const standIn =
        original && !original.external && overlay.standInFor(specifier, dirname(importer))
      if (!standIn) return original
      const id = `${PREFIX}${options.kind === 'require-call' ? 'require' : 'import'}:${standIn.file}.mjs`
      met.set(id, { standIn, specifier, importer, options: forwarded })
      return { id, moduleSideEffects: false }
    },
    load(id: string) {
      const own = met.get(id)
      return own ? own.standIn.source(own.specifier) : null
    },
  }
}

/** For Vite's `plugins`: makes the packages that are built on noble run on these kernels. */
export function vite(): VitePlugin {
  let config = { root: process.cwd(), command: 'build', logger: { info(_: string) {} } }
  // A development server has no end at which to give an account, so it tells as it goes.
  const overlay = new Overlay((line) => config.command === 'serve' && config.logger.info(line))
  const hooks = () => resolver(overlay, () => config.root)
  const plugin = {
    ...hooks(),
    config(this: Context | undefined) {
      // Vite prebundles packages with Rolldown from version 8, and with esbuild before.
      const optimizeDeps = this?.meta?.rolldownVersion
        ? { rolldownOptions: { plugins: [hooks()] } }
        : { esbuildOptions: { plugins: [esbuildPlugin(overlay, false)] } }
      return { optimizeDeps, worker: { plugins: () => [hooks()] } }
    },
    configResolved(resolved: typeof config) {
      config = resolved
    },
    generateBundle(this: Context) {
      if (overlay.account) config.logger.info(overlay.account)
      if (overlay.warning) this.warn(overlay.warning)
    },
  }
  return plugin
}
