/** Asks a meter for each window's watts, and trusts nothing that it says unchecked. */

import { codedError } from '../../errors.js'
import { badOption } from '../../options.js'
import { unlessAborted } from '../clock.js'
import type { Meter } from '../meters/meter.js'
import { psysWarnings } from '../readings/series.js'
import type { Report, Window } from '../report/report.js'
import { checked, meterFactsSchema, meteringSchema } from '../report/schema.js'
import { refuseOption } from '../report/settings.js'

export function checkMeter(meter: Meter): void {
  if (typeof meter?.wattsDuring !== 'function') {
    throw badOption('meter', 'a Meter, such as a LiveMeter', meter)
  }
  checked(meterFactsSchema, meter, 'meter', refuseOption)
}

function badReading(problem: string): Error {
  const message = `The meter gave a reading that no report can hold: ${problem}. Where it has no figure, it should give { unmetered: 'the reason' }.`
  return codedError('bad-meter', message, TypeError)
}

/** The windows with their watts, or nothing if the signal aborts first. */
export async function meterWindows(
  meter: Meter,
  windows: readonly Window[],
  signal: AbortSignal | undefined,
): Promise<Window[] | undefined> {
  const metered: Window[] = []
  for (const window of windows) {
    if (window.dropped) {
      metered.push(window)
      continue
    }
    const reading = await unlessAborted(meter.wattsDuring(window.start, window.end, signal), signal)
    if (signal?.aborted) return undefined
    const { watts, wattsApart, unmetered } = checked(meteringSchema, reading, 'reading', badReading)
    metered.push(
      watts === undefined || unmetered
        ? { ...window, unmetered: unmetered || 'the meter gave no watts' }
        : { ...window, watts, ...(wattsApart && { wattsApart }) },
    )
  }
  return metered
}

export function meterWarnings(meter: Meter): readonly string[] {
  return checked(meterFactsSchema, meter, 'meter', refuseOption).warnings ?? []
}

export function psysDoubts(windows: readonly Window[]): string[] {
  const busy = windows.filter(({ workload }) => workload !== null)
  return busy.flatMap(({ watts, wattsApart }) => psysWarnings(watts, wattsApart?.psys))
}

/** A meter that gave nothing in a whole run has failed, whatever the reason. */
export function requireEnergy({ results, windows }: Report): void {
  const reason = windows.find((window) => window.unmetered)?.unmetered
  if (!reason || results.some(({ energy }) => energy.grossJoulesPerOp)) return
  throw codedError(
    'nothing-metered',
    `The meter gave no figure for any window. The first was refused because ${reason}. Check the meter, or use longer windows.`,
  )
}
