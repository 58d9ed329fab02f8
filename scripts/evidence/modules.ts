/** Which modules the checks are about. None is listed by name, so a new one cannot be missed. */
import { readFileSync } from 'node:fs'
import { allModules, prebuiltPath } from '../wasm/all.js'
import type { WasmModule } from '../wasm/module.js'

export const shippedModules = allModules.filter(({ name }) => !name.startsWith('test/'))

export const compiled = ({ name }: WasmModule): WebAssembly.Module =>
  new WebAssembly.Module(readFileSync(prebuiltPath(name)))

/**
 * Those that take a secret, apart from SIDH's counting build. This reads the bytes, since the
 * Node that lists the checks may be unable to compile them.
 */
export const exchangeModules = shippedModules.filter(({ name }) => {
  const binary = readFileSync(prebuiltPath(name))
  return binary.includes('public_key') && !binary.includes('trace_restart')
})

export function moduleNamed(name: string): WasmModule {
  const module = allModules.find((candidate) => candidate.name === name)
  if (!module) throw new Error(`there is no module ${name}`)
  return module
}
