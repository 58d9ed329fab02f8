/** Every module of the project: each file in families/ describes some. */
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import type { CurveBuild, Family, WasmModule } from './module.js'
import { wasmFolder } from './toolchain.js'

const folder = new URL('families/', import.meta.url)
const families: Family[] = await Promise.all(
  readdirSync(folder).map(async (file) => (await import(new URL(file, folder).href)).default),
)

export const allModules: readonly WasmModule[] = families.flatMap((family) => family.modules)
export const allCurveBuilds: readonly CurveBuild[] = families.flatMap(({ curves }) => curves ?? [])

export const prebuiltFolder = join(wasmFolder, 'prebuilt')
export const prebuiltPath = (name: string): string => join(prebuiltFolder, `${name}.wasm`)
