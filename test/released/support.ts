import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'

/** The built package under test. CURVEWATT_CHECKOUT names another, such as the release itself. */
export const root = resolve(
  process.env.CURVEWATT_CHECKOUT ?? fileURLToPath(new URL('../..', import.meta.url)),
)

export const storedPath = (name) => fileURLToPath(new URL(name, import.meta.url))
export const storedJson = (name) => JSON.parse(readFileSync(storedPath(name), 'utf8'))

export const load = (entry) => import(pathToFileURL(join(root, `dist/esm/${entry}.js`)).href)
