/**
 * Rewrites a binary so that it records all that could make its timing vary: which way each branch
 * goes, each address, and the operands of each division. The record is a count and a 64-bit hash.
 */
import { Exports, Finding } from './check.js'
import { assemble, exportedFunctions, type Listing, opcodeOf, textOf } from './disassemble.js'

/** What becomes of an operand: it is recorded whole, or as zero or not, or it is passed over. */
type Operand = readonly [type: string, use: 'value' | 'truth' | 'ignored']

const INDEX: Operand = ['i32', 'value']

/** The topmost operands of an instruction, deepest first. */
function watchedOperands(opcode: string): readonly Operand[] | undefined {
  const [type = '', operation = ''] = opcode.split('.')
  // Engines compile a vector or float select to a branch, and are free to do so with any other.
  if (['if', 'br_if', 'select'].includes(opcode)) return [['i32', 'truth']]
  if (['br_table', 'call_indirect'].includes(opcode)) return [INDEX]
  if (opcode === 'memory.copy') return [INDEX, INDEX, INDEX]
  if (opcode === 'memory.fill') return [INDEX, ['i32', 'ignored'], INDEX]
  if (!['i32', 'i64', 'f64', 'v128'].includes(type)) return undefined
  if (/^store|^load\d+_lane$/.test(operation)) return [INDEX, [type, 'ignored']]
  if (operation.startsWith('load')) return [INDEX]
  if (operation === 'ctz') return [[type, 'value']] // a loop or a branch on some processors
  if (/^(div|rem)_[su]$/.test(operation)) return Array(2).fill([type, 'value'])
  return undefined
}

/**
 * Instructions that take the same time on all operands. The doubles that these meet are whole
 * numbers, never subnormal. Conversions between integers and floats are absent on purpose, since
 * engines compile some with branches.
 */
const FLAT = new RegExp(
  `^(${[
    'block|loop|else|end|br|return|call|drop|nop|unreachable',
    'local\\.(get|set|tee)|global\\.(get|set)',
    'i(32|64)\\.(const|add|sub|mul|and|or|xor|shl|shr_[su]|rot[lr]|eqz?|ne|[lg][te]_[su])',
    'i32\\.wrap_i64|i64\\.extend_i32_[su]|i(32|64)\\.extend(8|16|32)_s',
    'v128\\.(const|and|andnot|or|xor|not|bitselect|any_true)',
    'i(8x16|16x8|32x4|64x2)\\.(add|sub|neg|mul|shl|shr_[su]|eq|ne|all_true|splat)',
    '(i8x16|i16x8|i32x4|i64x2|f64x2)\\.(extract_lane(_[su])?|replace_lane)',
    'i(16x8|32x4|64x2)\\.ext(mul|end)_(low|high)_i\\w+',
    'i8x16\\.(shuffle|swizzle|relaxed_swizzle)|i(8x16|16x8)\\.narrow_i\\w+',
    'i16x8\\.(q15mulr_sat_s|min_u|[lg]t_s)|i32x4\\.dot_i16x8_s|i8x16\\.(popcnt|bitmask)|i32\\.popcnt',
    'f64\\.const|f64x2\\.(add|sub|mul|neg|eq|splat|relaxed_n?madd)',
  ].join('|')})$`,
)

const SCRATCH_LOCALS = ['i32', 'i64', 'f64', 'v128']
  .flatMap((type) => [0, 1, 2].map((i) => `(local $${type}_${i} ${type})`))
  .join(' ')

// Each step is a bijection of the hash, so two records that differ in one event never collide.
// Recording stops at `limit` events, which lets a search find the first that differs.
const RECORDER = `
  (global $hash (mut i64) (i64.const 0)) (global $count (mut i32) (i32.const 0))
  (global $limit (mut i32) (i32.const 0)) (global $site (mut i32) (i32.const 0))
  (func $record (param $value i64) (param $site i32)
    (br_if 0 (i32.eq (global.get $count) (global.get $limit)))
    (global.set $count (i32.add (global.get $count) (i32.const 1)))
    (global.set $site (local.get $site))
    (global.set $hash (i64.rotl (i64.mul (i64.const 0x9e3779b97f4a7c15)
      (i64.add (i64.xor (global.get $hash) (local.get $value))
        (i64.shl (i64.extend_i32_u (local.get $site)) (i64.const 32)))) (i64.const 29))))
  (func (export "record_start") (param i32)
    (global.set $limit (local.get 0))
    (global.set $count (i32.const 0))
    (global.set $hash (i64.const 0)))
  (export "record_hash" (global $hash)) (export "record_count" (global $count))
  (export "record_site" (global $site))
  (table $listener (export "record_listener") 1 funcref)`

/** Put at the top of `declassify`, this hands its two arguments to the listener. */
const TELL_LISTENER = 'local.get 0 local.get 1 i32.const 0 call_indirect $listener (param i32 i32)'

/** A table takes only WebAssembly's own functions. This module makes one of a JavaScript function. */
const WRAPPER = '(import "in" "f" (func (param i32 i32))) (export "f" (func 0))'

function recordOperands(operands: readonly Operand[], site: number): string[] {
  const local = ([type]: Operand, i: number) => `$${type}_${i}`
  const record = (operand: Operand, i: number) => {
    if (operand[1] === 'ignored') return []
    const truth = operand[1] === 'truth' ? 'i32.eqz' : ''
    const widen = operand[0] === 'i32' ? 'i64.extend_i32_u' : ''
    return [`local.get ${local(operand, i)} ${truth} ${widen} i32.const ${site} call $record`]
  }
  return [
    ...operands.map((operand, i) => `local.set ${local(operand, i)}`).reverse(),
    ...operands.flatMap(record),
    ...operands.map((operand, i) => `local.get ${local(operand, i)}`),
  ]
}

export interface PathRecord {
  readonly events: number
  readonly hash: bigint
  /** Where the last event happened. */
  readonly place: string
}

/** A running module that records. */
export class Recorder {
  readonly wasm: Exports
  /** Hears the bytes at each DECLASSIFY, and may change them. */
  onDeclassify: (bytes: Uint8Array) => void = () => {}
  readonly #globals: WebAssembly.Exports
  readonly #places: string[] = []
  readonly #functionCount: number

  constructor(listing: Listing) {
    const declassify = exportedFunctions(listing).get('declassify')
    const functions = listing.functions.map(({ head, body }, index) => ({
      head: [...head, SCRATCH_LOCALS],
      body: [
        `i32.const 1 global.set $ran${index}`,
        ...(index === declassify ? [TELL_LISTENER] : []),
        ...body.flatMap((line) => [...this.#probe(opcodeOf(line), index), line]),
      ],
    }))
    const flags = functions.map(
      (_, i) => `(global $ran${i} (export "ran${i}") (mut i32) (i32.const 0))`,
    )
    const text = textOf({ functions, declarations: listing.declarations })
    const binary = assemble(`${text.slice(0, -1)} ${RECORDER} ${flags.join('\n')})`)
    const instance = new WebAssembly.Instance(new WebAssembly.Module(binary))
    this.wasm = new Exports(instance)
    this.#globals = instance.exports
    this.#functionCount = functions.length

    const f = (start: number, length: number) =>
      this.onDeclassify(this.wasm.memory.subarray(start, start + length))
    const wrapper = new WebAssembly.Instance(new WebAssembly.Module(assemble(WRAPPER)), {
      in: { f },
    })
    ;(instance.exports.record_listener as WebAssembly.Table).set(0, wrapper.exports.f)
  }

  #probe(opcode: string, functionIndex: number): string[] {
    if (FLAT.test(opcode)) return []
    const place = `${opcode} in function ${functionIndex}`
    const operands = watchedOperands(opcode)
    if (!operands) throw new Finding(`nothing is known of the timing of ${place}`)
    return recordOperands(operands, this.#places.push(place) - 1)
  }

  #global<Value>(name: string): Value {
    return (this.#globals[name] as WebAssembly.Global).value
  }

  /** The first `limit` events of `action`. */
  record(action: () => void, limit = 2 ** 31 - 1): PathRecord {
    this.wasm.call('record_start', limit)
    action()
    const events = this.#global<number>('record_count')
    if (events === 2 ** 31 - 1) throw new Error('the record is too long')
    const place = this.#places[this.#global<number>('record_site')] ?? 'nowhere'
    return { events, hash: this.#global('record_hash'), place }
  }

  /** Where the records of two actions part, given that they do within `events`. */
  firstDifference(first: () => void, second: () => void, events: number): string {
    let [same, different] = [0, events]
    while (different - same > 1) {
      const middle = Math.floor((same + different) / 2)
      if (this.record(first, middle).hash === this.record(second, middle).hash) same = middle
      else different = middle
    }
    return this.record(first, different).place
  }

  /** The indices of the functions that have never run. */
  idleFunctions(): number[] {
    const indices = Array.from({ length: this.#functionCount }, (_, i) => i)
    return indices.filter((i) => !this.#global<number>(`ran${i}`))
  }
}
