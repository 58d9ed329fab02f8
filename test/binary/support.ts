import { readFileSync } from 'node:fs'
import { binaryCurves } from '../../src/catalog/binary-curves.js'
import { findCurveName } from '../../src/catalog/names.js'

export const prebuilt = (name) =>
  new WebAssembly.Module(readFileSync(new URL(`../../wasm/prebuilt/${name}.wasm`, import.meta.url)))

/** Each shipped binary curve as users import it, with its parameters and OpenSSL's name for it. */
export const shippedCurves = await Promise.all(
  binaryCurves.map(async (parameters) => {
    const { name, id, aliases } = findCurveName(parameters.name)
    const entry = await import(`../../src/entries/${id}.ts`)
    return { name, id, parameters, curve: entry[id], opensslName: aliases[0] }
  }),
)
