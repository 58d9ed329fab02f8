import { codedError } from '../../errors.js'

/** A function that gives the items in turn, for ever, so that a timed loop varies its input. */
export function cycle<Item>(items: readonly Item[]): () => Item {
  let next = 0
  return () => {
    if (next === items.length) next = 0
    return items[next++] as Item
  }
}

/** Stops a workload whose result is wrong from being timed. `failure` says what went wrong. */
export function checkResult(right: boolean, failure: string): void {
  if (!right) throw codedError('wrong-result', `${failure}, so it will not be timed.`)
}

/** Compares throwaway test values. Not constant-time. */
export function sameBytes(a: Uint8Array | null | undefined, b: Uint8Array | undefined): boolean {
  return !!a && !!b && a.length === b.length && a.every((byte, i) => byte === b[i])
}
