/** The core of every plugin and of `register`: which imports get a stand-in, and the account of them. */
import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { type OverlayOptions, readOptions } from './options.js'
import type { StandIn } from './stand-in.js'
import { NOBLE_IMPORT, nobleModules } from './table.js'

export const PLUGIN_NAME = 'curvewatt-overlay'

/** The version of the package that a file belongs to, if that is the package which `path` names. */
export function versionAt(file: string, path: string): string | undefined {
  // noble 1 has its ES modules in a folder, with a package.json of its own that has no name.
  for (const folder of [dirname(file), dirname(dirname(file))]) {
    const manifest = join(folder, 'package.json')
    if (!existsSync(manifest)) continue
    const { name, version } = JSON.parse(readFileSync(manifest, 'utf8'))
    if (path.startsWith(`${name}/`)) return version
  }
  return undefined
}

const isBelow = (version: string, limit: string): boolean =>
  version.localeCompare(limit, 'en', { numeric: true }) < 0

/** The warning of a build or a run that met no module to replace. */
export const replacedNothing = (subject: string): string =>
  `${PLUGIN_NAME} replaced nothing: ${subject} imports no module of @noble/curves or ` +
  '@noble/post-quantum that it covers. A package that has noble bundled inside it cannot be reached.'

/** Hears each line of the account as it first comes up. */
type Listener = (line: string, isReplaced: boolean) => void

/** The stand-ins of one build. */
export class Overlay {
  readonly settings: ReturnType<typeof readOptions>
  private readonly lines = new Set<string>()
  private hasReplaced = false
  private readonly onNews: Listener | undefined

  constructor(options: OverlayOptions, onNews?: Listener) {
    this.settings = readOptions(options)
    this.onNews = onNews
  }

  /** The stand-in for an import that resolves to `file`, or undefined if it is to stay as it is. */
  standInFor(specifier: string, file: string): StandIn | undefined {
    const path = NOBLE_IMPORT.exec(specifier)?.[1] ?? ''
    const known = nobleModules[path]
    const version = known && versionAt(file, path)
    if (!version) return undefined
    const leave = (why: string) => void this.note(`left ${path} ${version} alone: ${why}`, false)

    const [first, limit] = known.versions
    if (version.includes('-') || isBelow(version, first) || !isBelow(version, limit)) {
      return leave(`it knows the releases from ${first} and below ${limit}`)
    }
    const text = readFileSync(file, 'utf8')
    const present = Object.entries(known.exports).filter(([name]) =>
      new RegExp(`^(export const |exports\\.)${name} =`, 'm').test(text),
    )
    if (present.length === 0) return undefined
    const { include, count } = this.settings
    const replaced = present.filter(([, { name }]) => include?.includes(name) ?? true)
    if (replaced.length === 0) return leave('include names none of its objects')

    const names = replaced.map(([name]) => name).join(', ')
    this.note(`stands in for ${names} of ${path} ${version}`, true)
    const [major = 0, minor = 0] = version.split('.').map(Number)
    return { replaced, version: { major, minor }, count }
  }

  /** A build sees imports, and no calls. This says so. */
  get caveat(): string {
    return this.settings.count
      ? `${PLUGIN_NAME} counts calls as the application runs. If it prints no counts, no stand-in was loaded, and nothing ran on the kernels.`
      : `${PLUGIN_NAME} cannot tell from imports whether any call reaches a kernel. Build with { count: true } to see.`
  }

  /** A line for each module that was met, and the caveat if one was replaced. */
  get account(): string {
    return [...[...this.lines].sort(), ...(this.hasReplaced ? [this.caveat] : [])].join('\n')
  }

  get warning(): string | undefined {
    if (this.hasReplaced) return undefined
    const { include } = this.settings
    const limit = include ? ` It was limited by include to [${include.join(', ')}].` : ''
    return replacedNothing('the bundle') + limit
  }

  private note(news: string, isReplaced: boolean): void {
    const line = `${PLUGIN_NAME} ${news}`
    if (!this.lines.has(line)) this.onNews?.(line, isReplaced)
    this.lines.add(line)
    this.hasReplaced ||= isReplaced
  }
}
