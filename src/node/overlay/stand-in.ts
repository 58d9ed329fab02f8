/** The module that stands in for one of noble's, whichever the bundler, and the account of them all. */
import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import declareOverlaid from '../../generated/overlaid.js'
import { NOBLE_IMPORT, nobleModules, type Replacement } from './table.js'

export const PLUGIN_NAME = 'curvewatt-overlay'

export interface StandIn {
  /** The file of the noble module: the same for all who import one copy of it. */
  readonly file: string
  /** The text of the module. `original` is how it is to import noble's. */
  source(original: string): string
}

/** The copy of a package that code in this folder gets, as Node finds it. */
function locate(specifier: string, folder: string): { file: string; version: string } | undefined {
  let file: string
  try {
    file = createRequire(join(folder, 'importer.js')).resolve(specifier)
  } catch {
    return undefined // the bundler will report it, or has its own way to find it
  }
  const manifest = join(dirname(file), 'package.json')
  return existsSync(manifest)
    ? { file, version: JSON.parse(readFileSync(manifest, 'utf8')).version }
    : undefined
}

const isBelow = (version: string, limit: string): boolean =>
  version.localeCompare(limit, 'en', { numeric: true }) < 0

function sourceOf(original: string, replaced: readonly (readonly [string, Replacement])[]): string {
  return [
    `import * as noble from ${JSON.stringify(original)}`,
    `export * from ${JSON.stringify(original)}`,
    "import { isSupported } from 'curvewatt'",
    declareOverlaid,
    // Each is marked pure, so that an application gets only the modules that it uses.
    ...replaced.flatMap(([name, [entry, ours]]) => [
      `import { ${ours} as our_${name} } from 'curvewatt/${entry}'`,
      `export const ${name} = /* @__PURE__ */ overlaid(noble.${name}, our_${name}, isSupported)`,
    ]),
  ].join('\n')
}

/** The stand-ins of one build. `onNews` hears each line of the account as it first comes up. */
export class Overlay {
  private readonly replaced = new Set<string>()
  private readonly passedOver = new Set<string>()
  private readonly onNews: ((line: string) => void) | undefined

  constructor(onNews?: (line: string) => void) {
    this.onNews = onNews
  }

  /** The stand-in for an import made from this folder, or undefined if it is to stay as it is. */
  standInFor(specifier: string, folder: string): StandIn | undefined {
    const path = NOBLE_IMPORT.exec(specifier)?.[1] ?? ''
    const known = nobleModules[path]
    const found = known && locate(specifier, folder)
    if (!found) return undefined
    const { file, version } = found
    const [first, limit] = known.versions
    if (isBelow(version, first) || !isBelow(version, limit)) {
      this.note(
        this.passedOver,
        `left ${path} ${version} alone: it knows versions from ${first} and below ${limit}`,
      )
      return undefined
    }
    const text = readFileSync(file, 'utf8')
    const replaced = Object.entries(known.exports).filter(([name]) =>
      new RegExp(`^(export const |exports\\.)${name} =`, 'm').test(text),
    )
    if (replaced.length === 0) return undefined
    this.note(
      this.replaced,
      `replaced ${replaced.map(([name]) => name).join(', ')} in ${path} ${version}`,
    )
    return { file, source: (original) => sourceOf(original, replaced) }
  }

  /** What was done, a line for each module; empty if nothing was met. */
  get account(): string {
    return [...this.replaced, ...this.passedOver].sort().join('\n')
  }

  get warning(): string | undefined {
    if (this.replaced.size > 0) return undefined
    return (
      `${PLUGIN_NAME} replaced nothing: the bundle imports no module of @noble/curves or ` +
      '@noble/post-quantum that it covers. A package that has noble bundled inside it cannot be reached.'
    )
  }

  private note(lines: Set<string>, news: string): void {
    const line = `${PLUGIN_NAME} ${news}`
    if (!lines.has(line)) this.onNews?.(line)
    lines.add(line)
  }
}
