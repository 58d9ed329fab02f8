/** The calls that take each kind of module through all its formulas, when it runs on bounds. */
import type { WasmModule } from '../wasm/module.js'
import { constantOf, type Exports, Finding } from './check.js'

const ALL_ZERO = 0
const NONE_ZERO = -1
const INPUT_TAGS = [0, 2, 3, 4]
const MOST_ROUNDS = 40

function untilFixed(grows: () => boolean): void {
  for (let round = 0; round < MOST_ROUNDS; round++) if (!grows()) return
  throw new Finding(`the bounds still grow after ${MOST_ROUNDS} rounds`)
}

/** A call that gave up early would show nothing. */
function complete(wasm: Exports, name: string, ...args: number[]): void {
  const status = wasm.call(name, ...args)
  if (status !== 0) throw new Error(`${name} stopped with status ${status}`)
}

function driveExchange(wasm: Exports, module: WasmModule): void {
  const records = wasm.call('records_address')
  const recordBytes = 1 + 2 * Number(constantOf(module, 'FIELD_BYTES'))
  const prepare = (tags: readonly number[]) => {
    wasm.call('wipe')
    wasm.memory[wasm.call('secret_address') + 1] = 1
    for (const [i, tag] of tags.entries()) wasm.memory[records + i * recordBytes] = tag
  }
  // A point is on its curve if a difference is zero; X25519 wants a product that is not.
  wasm.call('bounds_answer', wasm.has('convert') ? ALL_ZERO : NONE_ZERO)
  prepare([])
  complete(wasm, 'public_key', 4)
  for (const tag of INPUT_TAGS) {
    for (const name of ['multiply', 'convert'].filter((name) => wasm.has(name))) {
      prepare([tag])
      complete(wasm, name, 4)
    }
  }
  prepare(INPUT_TAGS)
  complete(wasm, 'multiply_batch', INPUT_TAGS.length)

  // Enough records to share their inversions: an odd number, paired in every mixture of forms.
  const count = wasm.call('bounds_smallest_batch') | 9
  const tags = Array.from({ length: count }, (_, i) => [4, 4, 2, 4, 4, 3, 0, 2][i % 8] ?? 4)
  wasm.call('bounds_pool', 1)
  untilFixed(() => {
    prepare(tags)
    complete(wasm, 'multiply_batch', count)
    return wasm.call('bounds_pool', 1) !== 0
  })
}

function driveSidh(wasm: Exports): void {
  const DEGENERATE = 3
  for (const isBob of [0, 1]) {
    wasm.call('wipe')
    wasm.call('bounds_answer', NONE_ZERO)
    complete(wasm, 'public_key', isBob)
    wasm.call('wipe')
    // With no zeros the curve exists, and the walk runs to its end, where the basis is refused.
    const status = wasm.call('shared_secret', isBob)
    if (status !== DEGENERATE) throw new Error(`shared_secret stopped with status ${status}`)
  }
}

function driveSidhOperations(wasm: Exports): void {
  wasm.call('prepare')
  for (const add of [0, 1]) {
    for (const fermat of [0, 1]) {
      wasm.call('repeat_affine', add, fermat, 1)
      wasm.call('write_result')
    }
    wasm.call('repeat_projective', add, 1)
    wasm.call('write_result')
  }
}

function driveLab(wasm: Exports, module: WasmModule): void {
  const constant = (name: string) => Number(constantOf(module, name) ?? Number.NaN)
  const inversions = [0, 1]
  if (!inversions.includes(constant('INVERSION_FERMAT'))) throw new Error('unknown inversions')
  untilFixed(() => inversions.filter((i) => wasm.call('bounds_lab_round', i)).length > 0)

  // The field operations of `repeat` are all that the boundary adds to those of the systems.
  wasm.call('bounds_answer', NONE_ZERO)
  for (const inversion of inversions) {
    wasm.call('prepare', constant('COORDINATES_AFFINE'), inversion)
    for (const operation of ['MUL', 'SQR', 'INVERT']) {
      wasm.call('bounds_lab_assume')
      wasm.call('repeat', constant('OPERATION_INVERT'), 2)
      wasm.call('repeat', constant(`OPERATION_${operation}`), 2)
      wasm.call('store')
    }
  }
}

/** Exports that do no field arithmetic, or only that which bounds_lab_round covers. */
const EXEMPT = /^(bounds_.*|.*_address|batch_capacity|check_secret|secret_from_seed)$/
const EXEMPT_IN_LAB = /^(bounds_.*|.*_address|multiply|begin)$/

export function driveOnBounds(wasm: Exports, module: WasmModule): void {
  const isLab = wasm.has('bounds_lab_round')
  if (isLab) driveLab(wasm, module)
  else if (wasm.has('multiply_batch')) driveExchange(wasm, module)
  else if (wasm.has('shared_secret')) driveSidh(wasm)
  else if (wasm.has('repeat_projective')) driveSidhOperations(wasm)
  wasm.demandAllCalled(isLab ? EXEMPT_IN_LAB : EXEMPT)
}
