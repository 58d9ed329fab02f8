/** The overlay as a plugin of Vite, of whose types this states the part that it uses. */
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { esbuildPlugin } from './esbuild.js'
import type { OverlayOptions } from './options.js'
import { Overlay, PLUGIN_NAME, versionAt } from './overlay.js'
import { moduleSource, type StandIn } from './stand-in.js'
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

/**
 * noble's own file for an import that Vite resolved to `id`. The development server resolves to
 * its prebundled copy, which tells no version, so there Node is asked.
 */
function nobleFile(specifier: string, id: string, importer: string): string {
  const file = id.replace(/\?.*/, '')
  if (versionAt(file, specifier)) return file
  try {
    return createRequire(importer).resolve(specifier)
  } catch {
    return file // Vite has its own way to find it, and it stays as it is
  }
}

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
      if (!original || original.external) return original
      const file = nobleFile(specifier, original.id, importer)
      const standIn = overlay.standInFor(specifier, file)
      if (!standIn) return original
      const id = `${PREFIX}${options.kind === 'require-call' ? 'require' : 'import'}:${file}.mjs`
      met.set(id, { standIn, specifier, importer, options: forwarded })
      return { id, moduleSideEffects: false }
    },
    load(id: string) {
      const own = met.get(id)
      return own ? moduleSource(own.standIn, own.specifier) : null
    },
  }
}

/** For Vite's `plugins`: makes the packages that are built on noble run on these kernels. */
export function vite(options: OverlayOptions = {}): VitePlugin {
  let config = { root: process.cwd(), command: 'build', logger: { info(_: string) {} } }
  // A development server has no end at which to give an account, so it tells as it goes.
  const overlay = new Overlay(
    options,
    (line) => config.command === 'serve' && config.logger.info(line),
  )
  const hooks = () => resolver(overlay, () => config.root)
  const plugin = {
    ...hooks(),
    // Vite keeps prebundled packages until the names of its plugins change, so the options are in it.
    name: `${PLUGIN_NAME}${Object.keys(options).length > 0 ? JSON.stringify(overlay.settings) : ''}`,
    config(this: Context | undefined) {
      // Vite prebundles packages with Rolldown from version 8, and with esbuild before.
      const optimizeDeps = this?.meta?.rolldownVersion
        ? { rolldownOptions: { plugins: [hooks()] } }
        : { esbuildOptions: { plugins: [esbuildPlugin(overlay, false)] } }
      return { optimizeDeps, worker: { plugins: () => [hooks()] } }
    },
    configResolved(resolved: typeof config) {
      config = resolved
      if (config.command === 'serve') config.logger.info(overlay.caveat)
    },
    generateBundle(this: Context) {
      if (overlay.account) config.logger.info(overlay.account)
      if (overlay.warning) this.warn(overlay.warning)
    },
  }
  return plugin
}
