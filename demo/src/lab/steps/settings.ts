/** What the visitor has chosen to step through. It all lives in the address. */

import { algorithms } from 'curvewatt/lab'
import { choice, text } from '../../selection.js'
import { parseScalar } from '../scalar.js'

export const stepsCurve = text('steps-curve', 'toy97')
export const algorithm = choice(
  'algorithm',
  algorithms.map(({ name }) => name),
)
export const systems = [text('left'), text('right')] as const
export const typedScalar = text('k', '45')
export const position = text('step', '0')

/** What the built-in toy curves take. */
const mostBits = 15

export function scalarIn(typed: string): ReturnType<typeof parseScalar> {
  const parsed = parseScalar(typed, mostBits)
  return parsed.k === 0n ? { problem: 'With 0 there is nothing to compute.' } : parsed
}

/**
 * A hidden scalar travels in links, multiplied by `disguise` modulo a prime. That keeps it from a
 * glance at the address, and from nothing more.
 */
const puzzle = text('puzzle')
const [prime, disguise, undisguise] = [65537n, 40503n, 62995n]

export function hiddenScalar(): bigint | undefined {
  if (!/^[\da-f]{1,5}$/.test(puzzle.value)) return undefined
  return (BigInt(`0x${puzzle.value}`) * undisguise) % prime || undefined
}

export function hide(k: bigint): void {
  puzzle.value = ((k * disguise) % prime).toString(16)
  typedScalar.value = '45'
  position.value = '0'
}

export function reveal(k: bigint): void {
  typedScalar.value = `${k}`
  puzzle.value = ''
}
