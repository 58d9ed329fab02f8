/**
 * The two builds of a module have much code in common, but gzip looks back only 32 kB, which is
 * less than most modules. So they are embedded in alternating pieces.
 */
import { readFileSync } from 'node:fs'
import { moduleToText } from '../../src/runtime/module-text.js'
import { prebuiltPath } from './all.js'

/** Any count from 4 to 32 compresses about as well. */
const PIECES = 8

export const textOf = (name: string): string => moduleToText(readFileSync(prebuiltPath(name)))

/** A module's text, in the pieces that stand whole in a bundle. */
export function textPieces(name: string): string[] {
  const text = textOf(name)
  const cut = (index: number) => Math.floor((index * text.length) / PIECES)
  return Array.from({ length: PIECES }, (_, index) => text.slice(cut(index), cut(index + 1)))
}

/** The files of src/generated that embed the module `name` and its relaxed build. */
export function twinFiles(name: string): Record<string, string[]> {
  const root = '../'.repeat(name.split('/').length)
  const relaxed = textPieces(`${name}-relaxed`)
  const pairs = textPieces(name).map((piece, index) => [piece, relaxed[index]])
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
