import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { findProgram } from '../../src/node/browser/find.js'
import { IN_CI } from './ci.js'

/**
 * Whether something that tests need from outside the checkout is there. If not, this says what is
 * being skipped; in CI, where nothing may be skipped, it throws.
 */
export function available(present, what) {
  if (present) return true
  if (IN_CI) throw new Error(`${what} is missing, and CI may skip nothing`)
  console.warn(`Skipping the tests that need ${what}`)
  return false
}

const referenceFolder =
  process.env.CURVEWATT_REFERENCE ?? fileURLToPath(new URL('../../../shared', import.meta.url))

/**
 * The path of a published vector or trace file. The folder is not in the repository, so a contributor
 * may lack it, in CI too. A folder that is there must be whole.
 */
export function referencePath(name) {
  if (!existsSync(referenceFolder)) {
    console.warn(`Skipping the tests that need ${name}: there is no reference folder`)
    return undefined
  }
  const path = join(referenceFolder, name)
  return available(existsSync(path), `the reference file ${name}`) ? path : undefined
}

/** The parsed content of a reference file, or undefined where it is absent. */
export function referenceJson(name) {
  const path = referencePath(name)
  return path && JSON.parse(readFileSync(path, 'utf8'))
}

/** The path of the first of these programs on PATH, or undefined. */
export function programPath(...names) {
  const path = findProgram(names)
  return available(path, `the program ${names[0]}`) ? path : undefined
}
