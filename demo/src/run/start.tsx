/** Turns what the visitor has chosen into orders. Nothing starts while a number is refused. */

import type { Settings } from 'curvewatt/measure'
import { defaultWatts, watts } from '../assumptions.js'
import { server } from '../energy/server.js'
import type { Run } from '../list/run.js'
import { refuse, say } from '../notices.js'
import { effort, rounds, windowSeconds } from '../selection.js'
import { Button, type Parent } from '../ui/parts.js'
import { type Quantity, refusalOf } from '../ui/quantity.js'
import { workloadWithId } from '../workloads/catalog.js'
import { chosenPreset } from '../workloads/presets.js'
import { type Order, running, runOrders } from './job.js'
import type { Subject, Workloads } from './protocol.js'

/** At quick effort a round takes about this long, so that the first chart comes soon. */
const roundSeconds = 0.8
const manyWorkloads = 12

/** Shares a round among the workloads. A meter needs a few samples in every window. */
function quickSettings(workloads: number): Partial<Settings> {
  const [least, most] = server.value?.meter ? [0.08, 0.2] : [0.025, 0.12]
  const share = Math.floor((100 * roundSeconds) / workloads) / 100
  const threeSamples = 3 * (server.value?.meter?.periodSeconds ?? 0)
  return {
    rounds: 10,
    windowSeconds: Math.max(Math.min(share, most), least, threeSamples),
    // Each workload gets all of a warm-up that is this short.
    ...(workloads > manyWorkloads && { warmUpSeconds: 0.01 }),
  }
}

/** An order for what the visitor chose under Method, over `defaults`. */
export function orderFor(name: string, subject: Subject, defaults: Partial<Settings>): Order {
  const settings = {
    ...defaults,
    effort: effort.value,
    rounds: rounds.value ?? defaults.rounds,
    windowSeconds: windowSeconds.value ?? defaults.windowSeconds,
    watts: defaultWatts(),
  }
  return { name, job: { subject, settings } }
}

/** The numbers under Method that a run rests on. With a meter it needs no watts. */
const methodFields = () => [rounds, windowSeconds, ...(server.value?.meter ? [] : [watts])]

/** Runs the orders, unless one of the fields that they were made from is refused. */
export function start(
  orders: readonly Order[],
  fields: readonly Quantity[] = methodFields(),
): boolean {
  const refusal = refusalOf(...fields)
  if (refusal) refuse(`Nothing was run. ${refusal}`)
  else void runOrders(orders)
  return !refusal
}

export function compare(name: string, subject: Workloads, repeats?: Run): boolean {
  const defaults = effort.value === 'quick' ? quickSettings(subject.workloads.length) : {}
  return start([{ ...orderFor(name, subject, defaults), repeats }])
}

export function startComparison(): void {
  const { title, runName, workloads } = chosenPreset()
  const ids = workloads()
  if (ids.length === 0) refuse('Pick at least one workload.')
  else compare(runName?.() ?? title, { workloads: ids })
}

/** Measures a result's own workloads on this device, and sets the two side by side. */
export function startAgain(run: Run): void {
  const { results } = run.content.value.report
  const definitions = Object.fromEntries(results.map((each) => [each.workload, each.definitions]))
  const ids = results.map(({ workload }) => workload)
  const known = ids.filter((id) => definitions[id]?.length || workloadWithId(id))
  const missing = ids.filter((id) => !known.includes(id)).join(', ')
  if (known.length === 0) refuse(`This page has none of these workloads: ${missing}.`)
  else if (compare(`${run.name}, run here`, { workloads: known, definitions }, run) && missing) {
    say({ text: `Left out, since this page does not have them: ${missing}.` })
  }
}

interface RunButtonProps extends Parent {
  readonly onClick: () => unknown
  readonly look?: 'primary' | 'small'
}

/** A button that rests while a job runs. */
export const RunButton = (props: RunButtonProps) => (
  <Button {...props} resting={running.value !== undefined} />
)
