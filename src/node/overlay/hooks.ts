/**
 * The overlay as Node's module hooks. `module.register` loads this file in a thread of its own, where
 * the next hook gives a promise. `module.registerHooks` calls the same functions directly.
 */
import { writeSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { Overlay, PLUGIN_NAME } from './overlay.js'
import { commonJsSource, moduleSource } from './stand-in.js'
import { NOBLE_IMPORT } from './table.js'

interface Resolved {
  url: string
  format?: string | null
}

interface Context {
  conditions: Iterable<string>
}

type Next<Result> = (specifier: string, context: Context) => Result | Promise<Result>

/** A file of dist/esm, whichever folder of dist this code runs from. */
export const ourFile = (name: string): string => new URL(`../esm/${name}.js`, import.meta.url).href

// The console of another thread can lose what is written just before the process ends.
const overlay = new Overlay({}, (line, isReplaced) => isReplaced || writeSync(2, `${line}\n`))

/** By their URLs. */
const standIns = new Map<string, { format: string; source: string }>()

function redirect(specifier: string, { conditions }: Context, original: Resolved): Resolved {
  if (!original.url.startsWith('file:')) return original
  const file = fileURLToPath(original.url)
  const standIn = overlay.standInFor(specifier, file)
  if (!standIn) return original
  // `require` knows a module by its path alone, so there a query would not set the stand-in apart.
  const { url, ...module } = [...conditions].includes('require')
    ? {
        url: `${original.url}.${PLUGIN_NAME}.cjs`,
        format: 'commonjs',
        source: commonJsSource(standIn, file, (entry) => fileURLToPath(ourFile(entry))),
      }
    : {
        url: `${original.url}?${PLUGIN_NAME}`,
        format: 'module',
        source: moduleSource(standIn, original.url, ourFile),
      }
  standIns.set(url, module)
  return { url, format: module.format }
}

export function resolve(specifier: string, context: Context, next: Next<Resolved>) {
  const original = next(specifier, context)
  if (!NOBLE_IMPORT.test(specifier)) return original
  return original instanceof Promise
    ? original.then((resolved) => redirect(specifier, context, resolved))
    : redirect(specifier, context, original)
}

export function load(url: string, context: Context, next: Next<object>) {
  const standIn = standIns.get(url)
  return standIn ? { ...standIn, shortCircuit: true } : next(url, context)
}
