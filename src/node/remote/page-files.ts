/** The files that a measuring page may fetch: this package, task modules, and what those name. */

import { existsSync, readdirSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { codedError } from '../../errors.js'
import { contentTypeOf, type PageFile } from '../demo-files.js'

/** URLs mirror absolute paths below this, so that a module's relative URLs keep their meaning. */
const prefix = '/files'
const pageScript = '_bench-page.js'

const urlOf = (path: string) => prefix + pathToFileURL(path).pathname

/** Where `name` is installed for the file at `path`, if it is. */
function installedFor(path: string, name: string): string | undefined {
  try {
    return createRequire(path).resolve(name)
  } catch {
    return undefined
  }
}

/** The module with all that it imports, or nothing if the application has no esbuild. */
async function bundle(path: string): Promise<Buffer | undefined> {
  const installed = installedFor(path, 'esbuild') ?? installedFor(resolve('any.js'), 'esbuild')
  if (!installed) return undefined
  const esbuild: typeof import('esbuild') = createRequire(path)(installed)
  try {
    const { outputFiles } = await esbuild.build({
      entryPoints: [path],
      bundle: true,
      format: 'esm',
      write: false,
      logLevel: 'silent',
      // The page's import map then supplies the copy that is running.
      external: installedFor(path, 'curvewatt') ? [] : ['curvewatt'],
    })
    return Buffer.concat(outputFiles.map(({ contents }) => contents))
  } catch (cause) {
    const message = `esbuild cannot bundle it for a browser. ${(cause as Error).message}`
    throw codedError('module-failed', message, Error, { cause })
  } finally {
    // Its helper process would otherwise stay. Versions before 0.19 cannot stop it.
    await esbuild.stop?.()
  }
}

/** Whether `path` lies below `folder`, and is neither a dot file nor inside a dot folder there. */
function isOpenlyBelow(folder: string, path: string): boolean {
  const steps = relative(folder, path)
  return !isAbsolute(steps) && steps.split(sep).every((step) => /^[^.]/.test(step))
}

/**
 * The paths that a script's strings name, relative to it: files such as `./data.bin`, and folders
 * such as `./data/`, whose files it may pick at run time.
 */
function pathsNamedBy(script: string, path: string): string[] {
  const names = script.match(/(?<=["'`])[^"'`:\n?$]{0,200}(\.\w+(?=["'`?])|\w\/(?=["'`$]))/g) ?? []
  return names.map((name) => join(dirname(path), name))
}

export class PageFiles {
  readonly #library: string
  /** The folders of the task modules, and the working one. Nothing outside them is served. */
  readonly #folders = new Set<string>()
  /** What the scripts that were served have named. A folder ends in its separator. */
  readonly #named = new Set<string>()
  /** Each task module's bundle by its path, or undefined for one that is served as it is. */
  readonly #modules = new Map<string, Buffer | undefined>()
  readonly #missing = new Set<string>()

  /** `library` is the package's folder of ES modules. */
  constructor(library: string) {
    if (!existsSync(join(library, pageScript))) {
      const message = `The measuring page is not in ${library}. In a checkout, npm run build makes it.`
      throw codedError('page-not-built', message)
    }
    this.#library = library
  }

  /** The page. Its import map lets a task module import this package with no bundler. */
  get page(): PageFile {
    const imports = readdirSync(this.#library)
      .filter((file) => !file.startsWith('_'))
      .map((file) => [
        `curvewatt/${file}`.replace(/(\/index)?\.js$/, ''),
        urlOf(join(this.#library, file)),
      ])
    const html = `<!doctype html>
<title>curvewatt</title>
<link rel="icon" href="data:,">
<script type="importmap">${JSON.stringify({ imports: Object.fromEntries(imports) })}</script>
<script type="module" src="${urlOf(join(this.#library, pageScript))}"></script>`
    return { type: contentTypeOf('page.html'), body: Buffer.from(html) }
  }

  /** Serves a task module, and from then on the files that it names. Gives its URL. */
  async addModule(path: string): Promise<string> {
    if (!this.#modules.has(path)) {
      this.#modules.set(path, await bundle(path))
      this.#folders.add(dirname(path)).add(process.cwd())
    }
    return urlOf(path)
  }

  /** Browsers say little of why an import failed. */
  importAdvice(): string {
    const missing = [...this.#missing].map(
      (path) =>
        `\n${path} is missing, is a dot file, is outside the module's folder and the working one, or is named by no string in the module.`,
    )
    const unbundled = [...this.#modules.values()].includes(undefined)
    const remedy =
      '\nA module that imports packages, or is not a plain ES module, must be bundled for a browser. Install esbuild beside it (npm install --save-dev esbuild), and this command will use it.'
    return missing.join('') + (unbundled ? remedy : '')
  }

  async read(urlPath: string): Promise<PageFile | undefined> {
    if (!urlPath.startsWith(`${prefix}/`)) return undefined
    // Parsing it as a URL also resolves each `..`.
    const path = fileURLToPath(`file://${urlPath.slice(prefix.length)}`)
    const bundled = this.#modules.get(path)
    const body = bundled ?? (this.#allows(path) && (await readFile(path).catch(() => undefined)))
    if (!body) return void this.#missing.add(path)
    const type = contentTypeOf(bundled ? 'bundle.js' : path)
    if (type.includes('javascript') && !isOpenlyBelow(this.#library, path)) {
      for (const named of pathsNamedBy(String(body), path)) this.#named.add(named)
    }
    return { type, body }
  }

  #allows(path: string): boolean {
    if (this.#modules.has(path) || isOpenlyBelow(this.#library, path)) return true
    const isNamed = this.#named.has(path) || this.#named.has(dirname(path) + sep)
    return isNamed && [...this.#folders].some((folder) => isOpenlyBelow(folder, path))
  }
}
