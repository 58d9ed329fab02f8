/** The server's meter, with its times moved to this page's clock. */

import { computed, effect, signal } from '@preact/signals'
import type { BatteryReading, Sample } from 'curvewatt/measure'
import { showError } from '../notices.js'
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

/** Whether a job of this tab depends on the stream. */
export const relayNeeded = signal(false)
/** Whether the stream is open, and has been heard from. */
export const relayHeard = signal(false)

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
  alignment.value = best
  return best
}

const onOurClock = <Stamped extends { time: number }>(stamped: Stamped): Stamped => ({
  ...stamped,
  time: stamped.time + alignment.peek().offsetMs,
})

function keep(batch: readonly Sample[]): void {
  for (const sample of batch) {
    if (sample.time > (samples.at(-1)?.time ?? 0)) samples.push(sample)
  }
  if (samples.length > keptSamples) samples.splice(0, keptSamples / 10)
  latestSample.value = samples.at(-1)
  relayEvents.dispatchEvent(new MessageEvent('samples', { data: batch }))
}

/** Follows the stream, and gives the reason why it ended. */
async function follow(signal: AbortSignal): Promise<string> {
  await alignClocks()
  for await (const { samples, battery, failure } of relayMessages(signal)) {
    // Nothing is known of the time before the stream's first sample.
    const known = (sample: Sample, index: number) =>
      index > 0 || relayHeard.peek() ? sample : { time: sample.time, watts: null }
    if (samples) keep(samples.map(onOurClock).map(known))
    if (battery) relayedBattery.value = onOurClock(battery)
    if (samples || battery) relayHeard.value = true
    if (failure) return failure
  }
  return serverGone
}

function lose(reason: string): void {
  const { meter, gauge, ...rest } = server.peek() ?? { machine: {} }
  relayEvents.dispatchEvent(new MessageEvent('lost', { data: reason }))
  server.value = { ...rest, whyNoMeter: reason }
  relayedBattery.value = undefined
  showError(`The meter was lost, so new runs are modelled. ${reason}`)
}

/**
 * Whether this is the tab that the visitor used last. A browser allows six connections to a server,
 * so if every tab kept a stream open, six tabs would leave none for a run's modules.
 */
function trackFrontTab() {
  const inFront = signal(false)
  const tabs = new BroadcastChannel('curvewatt-front-tab')
  tabs.onmessage = () => {
    inFront.value = false
  }
  const comeForward = () => {
    if (inFront.peek() || document.hidden) return
    inFront.value = true
    tabs.postMessage(null)
  }
  for (const event of ['focus', 'pointerdown', 'keydown', 'visibilitychange']) {
    addEventListener(event, comeForward)
  }
  comeForward()
  return inFront
}

/** Resolves once it is known whether there is a meter, and then listens to it when there is need. */
export async function connect(): Promise<void> {
  await findServer()
  const hasSource = () => Boolean(server.value?.meter || server.value?.gauge)
  if (!hasSource()) return
  const inFront = trackFrontTab()
  const listening = computed(() => hasSource() && (inFront.value || relayNeeded.value))
  effect(() => {
    if (!listening.value) return
    const closing = new AbortController()
    void follow(closing.signal)
      .catch(() => serverGone)
      .then((reason) => closing.signal.aborted || lose(reason))
    return () => {
      closing.abort()
      relayHeard.value = false
    }
  })
}
