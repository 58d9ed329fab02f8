/** Which modules the checks are about. None is listed by name, so a new one cannot be missed. */
import { readFileSync } from 'node:fs'
import { allModules, prebuiltPath } from '../wasm/all.js'
import { isShipped, type WasmModule } from '../wasm/module.js'

export const shippedModules = allModules.filter(isShipped)

export const compiled = ({ name }: WasmModule): WebAssembly.Module =>
  new WebAssembly.Module(readFileSync(prebuiltPath(name)))

export const secretModules = shippedModules.filter(({ secrecy }) => secrecy === 'constant-time')

export function moduleNamed(name: string): WasmModule {
  const module = allModules.find((candidate) => candidate.name === name)
  if (!module) throw new Error(`there is no module ${name}`)
  return module
}
