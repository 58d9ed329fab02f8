import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { extname, join } from 'node:path'
import { codedError } from '../errors.js'

export interface PageFile {
  readonly type: string
  readonly body: Buffer
}

const types: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.mjs': 'text/javascript; charset=utf-8',
  '.wasm': 'application/wasm',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain; charset=utf-8',
}

export const contentTypeOf = (path: string): string =>
  types[extname(path)] ?? 'application/octet-stream'

function filesUnder(folder: string, urlPath: string): [string, PageFile][] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry): [string, PageFile][] => {
    const [path, url] = [join(folder, entry.name), `${urlPath}/${encodeURIComponent(entry.name)}`]
    if (entry.isDirectory()) return filesUnder(path, url)
    return entry.isFile() ? [[url, { type: contentTypeOf(path), body: readFileSync(path) }]] : []
  })
}

/**
 * The built page by URL path, read once and without following links. No request ever reaches the
 * file system, so none can name a file outside the folder.
 */
export function readPage(folder: string): ReadonlyMap<string, PageFile> {
  const files = new Map(existsSync(folder) ? filesUnder(folder, '') : [])
  const index = files.get('/index.html')
  if (index) return files.set('/', index)
  throw codedError(
    'demo-not-built',
    `The demo's page is not in ${folder}. In a checkout, npm run build makes it.`,
  )
}
