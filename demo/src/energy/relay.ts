/** The server's meter, with its times moved to this page's clock. */

import type { BatteryReading, Sample } from 'curvewatt/measure'
import { showError } from '../state.js'
import { signal } from '../ui/signal.js'
import { ask, findServer, relayMessages, server } from './server.js'

export interface Alignment {
  /** What to add to the server's times. */
  readonly offsetMs: number
  readonly errorMs: number
}

const pings = 10
/** Each end reads a clock of whole milliseconds, and so does the worker. */
const readingErrorMs = 2
/** Over an hour at 50 Hz. */
const keptSamples = 200_000
const serverGone =
  'The connection to curvewatt demo was lost. Start it again, and open its address.'

export const alignment = signal<Alignment>({ offsetMs: 0, errorMs: readingErrorMs })
/** Every recent sample, for the chart. */
export const samples: Sample[] = []
export const latestSample = signal<Sample | undefined>(undefined)
export const relayedBattery = signal<BatteryReading | undefined>(undefined)

/** Fires `samples` with each batch and `lost` with the reason, as `MessageEvent`s. */
export const relayEvents = new EventTarget()

/** The server read its clock during each round trip, so the quickest bounds the offset best. */
export async function alignClocks(): Promise<Alignment> {
  let best: Alignment = { offsetMs: 0, errorMs: Number.POSITIVE_INFINITY }
  for (let ping = 0; ping < pings; ping++) {
    const sent = Date.now()
    const theirs: number = await (await ask('relay/clock')).json()
    const halfTrip = (Date.now() - sent) / 2
    const errorMs = halfTrip + readingErrorMs
    if (halfTrip >= 0 && errorMs < best.errorMs)
      best = { offsetMs: sent + halfTrip - theirs, errorMs }
  }
  alignment.set(best)
  return best
}

const onOurClock = <Stamped extends { time: number }>(stamped: Stamped): Stamped => ({
  ...stamped,
  time: stamped.time + alignment.get().offsetMs,
})

function keep(batch: readonly Sample[]): void {
  for (const sample of batch) {
    if (sample.time > (samples.at(-1)?.time ?? 0)) samples.push(sample)
  }
  if (samples.length > keptSamples) samples.splice(0, keptSamples / 10)
  latestSample.set(samples.at(-1))
  relayEvents.dispatchEvent(new MessageEvent('samples', { data: batch }))
}

/** Follows the stream, and gives the reason why it ended. */
async function follow(): Promise<string> {
  await alignClocks()
  for await (const message of relayMessages()) {
    if (message.samples) keep(message.samples.map(onOurClock))
    if (message.battery) relayedBattery.set(onOurClock(message.battery))
    if (message.failure) return message.failure
  }
  return serverGone
}

/** Resolves once it is known whether there is a meter, and goes on listening to it. */
export async function connect(): Promise<void> {
  await findServer()
  const { meter, gauge, ...rest } = server.get() ?? { machine: {} }
  if (!meter && !gauge) return
  void follow()
    .catch(() => serverGone)
    .then((reason) => {
      server.set({ ...rest, whyNoMeter: reason })
      relayedBattery.set(undefined)
      showError(`The meter was lost, so new runs are modelled. ${reason}`)
      relayEvents.dispatchEvent(new MessageEvent('lost', { data: reason }))
    })
}
