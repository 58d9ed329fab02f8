/** Says where joules come from. */

import type { Basis, Report } from 'curvewatt/measure'
import { view } from '../selection.js'
import { joined, modelWatts, paperRun, run, shown } from '../state.js'
import { server } from './server.js'

export interface Source {
  readonly kind: 'rapl' | 'trace' | 'battery' | 'model' | 'saved'
  readonly basis: Basis
  readonly label: string
}

const modelled = (watts: number): Source => ({
  kind: 'model',
  basis: 'modelled',
  label: `Modelled at ${watts} W`,
})

const rapl = (scope?: string): Source => ({
  kind: 'rapl',
  basis: 'measured',
  label: `Measured by RAPL (${scope})`,
})

/** `live` says that this page ran it: a saved report does not record which meter it had. */
export function sourceOf(report: Report, live: boolean): Source {
  const { basis, scope, settings } = report
  if (basis === 'modelled') return modelled(settings.watts)
  if (basis === 'battery') return { kind: 'battery', basis, label: 'Estimated from the battery' }
  if (report === joined().value?.report) {
    return { kind: 'trace', basis, label: `Measured by a trace (${scope})` }
  }
  return live ? rapl(scope) : { kind: 'saved', basis, label: `Measured (${scope})` }
}

/** The source of the figures on screen or, until there are any, of the next run's. */
export function currentSource(): Source {
  const onScreen = view.get() === 'papers' ? paperRun.get() : { report: shown(), own: !!run.get() }
  if (onScreen?.report) return sourceOf(onScreen.report, onScreen.own)
  const meter = server.get()?.meter
  return meter ? rapl(meter.scope) : modelled(modelWatts())
}
