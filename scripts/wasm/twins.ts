/**
 * The two builds of a module have much code in common, but gzip looks back only 32 kB, which is
 * less than one of them in hex. So they are embedded in alternating pieces, which saves a sixth.
 */
import { readFileSync } from 'node:fs'
import { prebuiltPath } from './all.js'

/** Any count from 4 to 32 compresses about as well. */
const PIECES = 8

/** A module's hex, in the pieces that stand whole in a bundle. */
export function hexPieces(name: string): string[] {
  const hex = readFileSync(prebuiltPath(name), 'hex')
  const cut = (index: number) => Math.floor((index * hex.length) / PIECES)
  return Array.from({ length: PIECES }, (_, index) => hex.slice(cut(index), cut(index + 1)))
}

/** The files of src/generated that embed the module `name` and its relaxed build. */
export function twinFiles(name: string): Record<string, string[]> {
  const root = '../'.repeat(name.split('/').length)
  const relaxed = hexPieces(`${name}-relaxed`)
  const pairs = hexPieces(name).map((piece, index) => [piece, relaxed[index]])
  const twin = (side: number) => [
    `import type { WasmSource } from '${root}../runtime/instantiate.js'`,
    `import pieces from '${root}twins/${name}.js'`,
    `const value: WasmSource = /* @__PURE__ */ (() => pieces.map((pair) => pair[${side}]).join(''))()`,
    'export default value',
  ]
  return {
    [`twins/${name}`]: [
      `const pieces: readonly (readonly string[])[] = ${JSON.stringify(pairs)}`,
      'export default pieces',
    ],
    [`wasm/${name}`]: twin(0),
    [`wasm/${name}-relaxed`]: twin(1),
  }
}
