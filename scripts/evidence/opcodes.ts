/** The compiler kept the instructions that the C asks for, and put in none that engines run badly. */
import { isRelaxed } from '../wasm/module.js'
import { type Check, Finding, mustFind } from './check.js'
import { assemble, disassemble, type Listing, listingOf, opcodeOf, textOf } from './disassemble.js'
import { driverPart } from './drivers.js'
import { secretModules } from './modules.js'

/** A select does not say its type. Claiming that each is an i32 makes the validator tell. */
function hasWideSelect(listing: Listing): boolean {
  try {
    assemble(textOf(listing).replace(/^select.*$/gm, 'select (result i32)'))
    return false
  } catch (error) {
    const complaints = String(error).match(/type mismatch in select.*/g)
    if (!complaints) throw error
    return complaints.some((complaint) => /v128|f32|f64/.test(complaint))
  }
}

function checkOpcodes(listing: Listing, relaxed: boolean, product: RegExp): string {
  const opcodes = listing.functions.flatMap(({ body }) => body.map(opcodeOf))
  const matching = (pattern: RegExp) => opcodes.filter((opcode) => pattern.test(opcode))
  const slow = matching(/^i64x2\.mul$/).length
  if (slow > 0) throw new Finding(`${slow} i64x2.mul, which is slower than scalar code`)
  if (hasWideSelect(listing)) throw new Finding('a vector or float select, which is a branch')
  if (!relaxed && matching(/relaxed/).length > 0) throw new Finding('relaxed SIMD in a baseline')
  const products = matching(product)
  if (products.length === 0) throw new Finding(`no instruction matches ${product}`)
  return `${products.length} ${products[0]}, no i64x2.mul, no vector or float select`
}

const select = (type: string, operand: string) =>
  `(drop (select (${type}.const ${operand}) (${type}.const ${operand}) (i32.const 1)))`
const VECTOR = '(v128.const i64x2 0 0)'

const CONTROLS: readonly (readonly [string, RegExp, string])[] = [
  ['i64x2.mul', /slower/, `(drop (i64x2.mul ${VECTOR} ${VECTOR}))`],
  ['a vector select', /a branch/, select('i64', '0') + select('v128', 'i64x2 0 0')],
  ['a float select', /a branch/, select('f64', '0')],
  ['relaxed SIMD', /baseline/, `(drop (i8x16.relaxed_swizzle ${VECTOR} ${VECTOR}))`],
]

export const opcodeChecks: readonly Check[] = [
  ...secretModules.map((module) => ({
    module: module.name,
    run: () =>
      checkOpcodes(
        listingOf(module.name),
        isRelaxed(module),
        driverPart(module, 'productOpcode')(module),
      ),
  })),
  ...CONTROLS.map(([control, expected, code]) => ({
    module: 'control',
    control,
    run: () =>
      mustFind(expected, () => checkOpcodes(disassemble(assemble(`(func ${code})`)), false, /./)),
  })),
]
