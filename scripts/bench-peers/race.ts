/** Times contestants against each other in one process. Runs unchanged in Node and browsers. */

export interface Contestant {
  /** `operation: who`, such as `P-256 derive: noble`. */
  readonly id: string
  /** The id of the contestant by whose time this one's is divided. Default: `operation: curvewatt`. */
  readonly against?: string
  /** Performs some operations on the inputs of this index, and returns how many. */
  run(index: number): number | Promise<number>
}

/** A contestant whose every call is one operation. */
export const once = (
  id: string,
  work: (index: number) => unknown,
  against?: string,
): Contestant => ({
  id,
  against,
  run(index) {
    const result = work(index)
    return result instanceof Promise ? result.then(() => 1) : 1
  },
})

export interface RaceSetting {
  /** Whether the user asked for this subject: a curve's name, or a word such as `pool`. */
  wants(subject: string): boolean
  /** An entry of the commit that `--against` names, if it is given and has that entry. */
  earlier<Entry>(entry: string): Promise<Entry | undefined>
  /** One of the bundles that overlay-bundles.ts made. */
  bundled<Module>(name: string): Promise<Module>
}

/**
 * What each file in races/ exports by default. All their contestants run in one race. A file whose
 * name ends in `.node.ts` or `.browser.ts` runs only there.
 */
export type Entrants = (setting: RaceSetting) => Promise<Contestant[]>

export interface Timing {
  readonly id: string
  readonly against?: string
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

/** Short, so that a round is over before the machine's pace changes. */
const WINDOW_MILLISECONDS = 5

/** A whole job that takes a peer longer than this is run in every ninth round only. */
const SLOW_MILLISECONDS = 2000

/** An id is `operation: who does it`. */
export const operationOf = ({ id }: { id: string }) => id.split(': ')[0]

/**
 * Each round gives every contestant one window, and those of one operation have theirs in a row,
 * so that a slow spell of the machine hits them alike.
 */
export async function race(entered: readonly Contestant[], rounds: number): Promise<Timing[]> {
  const contestants = [...new Set(entered.map(operationOf))].flatMap((operation) =>
    entered.filter((contestant) => operationOf(contestant) === operation),
  )
  const slow = new Set<Contestant>()
  for (const contestant of contestants) {
    const start = performance.now()
    await timeWindow(contestant, 120) // until it is compiled
    if (performance.now() - start > SLOW_MILLISECONDS) slow.add(contestant)
  }
  const timings = contestants.map(({ id, against }): Timing => ({ id, against, rounds: [] }))
  for (let round = 0; round < rounds; round++) {
    for (const [index, contestant] of contestants.entries()) {
      if (slow.has(contestant) && round % 9 !== 0) continue
      const timed = () => timeWindow(contestant, WINDOW_MILLISECONDS)
      timings[index]?.rounds.push(await deeper(round, timed))
    }
  }
  return timings
}
