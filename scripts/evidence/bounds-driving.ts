/** What a driver's `onBounds` is made of. */
import { type Exports, Finding } from './check.js'

/** For `bounds_answer`, which says what the conversions to integers will give. */
export const ALL_ZERO = 0
export const NONE_ZERO = -1

const MOST_ROUNDS = 40

export function untilFixed(grows: () => boolean): void {
  for (let round = 0; round < MOST_ROUNDS; round++) if (!grows()) return
  throw new Finding(`the bounds still grow after ${MOST_ROUNDS} rounds`)
}

/** A call that gave up early would show nothing. */
export function complete(wasm: Exports, name: string, ...args: number[]): void {
  const status = wasm.call(name, ...args)
  if (status !== 0) throw new Error(`${name} stopped with status ${status}`)
}
