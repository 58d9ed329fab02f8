/** Times contestants against each other in one process. Runs unchanged in Node and browsers. */

export interface Contestant {
  /** `operation: who`, such as `P-256 derive: noble`. */
  readonly id: string
  /** Performs some operations on the inputs of this index, and returns how many. */
  run(index: number): number | Promise<number>
}

export interface Timing {
  readonly id: string
  /** Microseconds per operation in each round. */
  readonly rounds: number[]
}

async function timeWindow({ run }: Contestant, milliseconds: number): Promise<number> {
  const start = performance.now()
  let operations = 0
  let elapsed = 0
  for (let index = 0; elapsed < milliseconds; index++) {
    const count = run(index)
    operations += typeof count === 'number' ? count : await count
    elapsed = performance.now() - start
  }
  return (1000 * elapsed) / operations
}

/**
 * Calls from further down the stack. Engines spill vectors to it unaligned, so its position can
 * favour or slow a kernel for a whole run. Each round takes another.
 */
async function deeper(frames: number, call: () => Promise<number>): Promise<number> {
  return await (frames === 0 ? call() : deeper(frames - 1, call))
}

/** Each round gives every contestant one window, so that a slow spell of the machine hits all. */
export async function race(contestants: readonly Contestant[], rounds: number): Promise<Timing[]> {
  for (const contestant of contestants) await timeWindow(contestant, 120) // until it is compiled
  const timings = contestants.map(({ id }): Timing => ({ id, rounds: [] }))
  for (let round = 0; round < rounds; round++) {
    for (const [index, contestant] of contestants.entries()) {
      timings[index]?.rounds.push(await deeper(3 * round, () => timeWindow(contestant, 15)))
    }
  }
  return timings
}
