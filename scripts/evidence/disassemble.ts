/** Binaries as wabt's flat text, which has one instruction to a line, and back. */
import { readFileSync } from 'node:fs'
import loadWabt from 'wabt'
import { prebuiltPath } from '../wasm/all.js'

const wabt = await loadWabt()
const FEATURES = { simd: true, relaxed_simd: true, bulk_memory: true, reference_types: true }

export interface WasmFunction {
  /** Its header and its locals. */
  readonly head: readonly string[]
  readonly body: readonly string[]
}

export interface Listing {
  /** In the order of their indices, since no module imports a function. */
  readonly functions: readonly WasmFunction[]
  /** Types, tables, memory, globals, exports and data. */
  readonly declarations: readonly string[]
}

export const opcodeOf = (instruction: string): string => instruction.split(' ', 1)[0] ?? ''

export function disassemble(binary: Uint8Array): Listing {
  // wabt reads a view's whole buffer, so it gets copies, here and below.
  const module = wabt.readWasm(new Uint8Array(binary), { readDebugNames: false, ...FEATURES })
  const text = module.toText({ foldExprs: false, inlineExport: false })
  module.destroy()
  const functions: WasmFunction[] = []
  const declarations: string[] = []
  for (const field of text
    .trimEnd()
    .slice(0, -1)
    .split(/\n {2}(?=\()/)
    .slice(1)) {
    if (field.startsWith('(import')) throw new Error(`the module has an import: ${field}`)
    if (field.startsWith('(func')) {
      const lines = field.slice(0, -1).split(/\n\s*/)
      const headLength = lines[1]?.startsWith('(local') ? 2 : 1
      functions.push({ head: lines.slice(0, headLength), body: lines.slice(headLength) })
    } else {
      declarations.push(field)
    }
  }
  return { functions, declarations }
}

export const listingOf = (name: string): Listing => disassemble(readFileSync(prebuiltPath(name)))

export function textOf({ functions, declarations }: Listing): string {
  const bodies = functions.map(({ head, body }) => [...head, ...body, ')'].join('\n'))
  return ['(module', ...declarations, ...bodies, ')'].join('\n')
}

/** Throws wabt's list of complaints if the text is no valid module. */
export function assemble(text: string): Uint8Array<ArrayBuffer> {
  const module = wabt.parseWat('module.wat', new TextEncoder().encode(text), FEATURES)
  try {
    module.resolveNames()
    module.validate()
    return new Uint8Array(module.toBinary({}).buffer)
  } finally {
    module.destroy()
  }
}

/** The index of each exported function, by its name. */
export function exportedFunctions({ declarations }: Listing): Map<string, number> {
  const matches = declarations.join('\n').matchAll(/^\(export "(\w+)" \(func (\d+)\)\)/gm)
  return new Map(Array.from(matches, ([, name = '', index]) => [name, Number(index)]))
}
