/** Every module of the project. Each folder of scripts/kinds describes some, in its build.ts. */

import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { findCurveName } from '../../src/catalog/names.js'
import type { Kind, WasmModule } from './module.js'
import { wasmFolder } from './toolchain.js'

export const kindsFolder = new URL('../kinds/', import.meta.url)

export const allKinds: readonly Kind[] = await Promise.all(
  readdirSync(kindsFolder).map(
    async (kind) => (await import(new URL(`${kind}/build.ts`, kindsFolder).href)).default,
  ),
)

export const allModules: readonly WasmModule[] = allKinds.flatMap(({ modules }) => modules)

export const prebuiltFolder = join(wasmFolder, 'prebuilt')
export const prebuiltPath = (name: string): string => join(prebuiltFolder, `${name}.wasm`)

/** The pattern over module names that a user means by a text. A curve may go by any of its names. */
export const modulePattern = (text: string): RegExp => new RegExp(findCurveName(text)?.id ?? text)
