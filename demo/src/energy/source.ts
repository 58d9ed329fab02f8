/** Says where joules come from. */

import type { Basis, Report } from 'curvewatt/measure'
import { defaultWatts, watts } from '../assumptions.js'
import type { Run } from '../list/run.js'
import { comparedRun, judgedRun, latestRun, looseTrace } from '../list/shown.js'
import { view } from '../selection.js'
import { server } from './server.js'

export interface Source {
  /** The card in Energy that stands for it. A file's meter has none, nor has one that was lost. */
  readonly kind: 'relay' | 'trace' | 'battery' | 'model' | 'absent'
  readonly basis: Basis
  readonly label: string
}

const modelled = (assumed: number) => `Modelled at ${assumed} W`

const measured = (meter?: string, scope?: string) =>
  `Measured${meter ? ` by ${meter}` : ''} (${scope})`

/** From the report alone, so that a saved one reads as it did live. */
export function describeSource({ basis, meter, scope, settings }: Report): string {
  if (basis === 'modelled') return modelled(settings.watts)
  return basis === 'battery' ? 'Estimated from the battery' : measured(meter, scope)
}

/** Where a run's joules come from, unless it has none to show. */
export const describeJoules = (run: Run) =>
  run.whyNoJoules.value ? 'Withheld' : describeSource(run.report.value)

function sourceOf(run: Run): Source {
  const report = run.report.value
  const isLive = server.value?.meter && !run.content.value.file
  const meter = run.joined.value ? 'trace' : isLive ? 'relay' : 'absent'
  const kinds = { modelled: 'model', battery: 'battery', measured: meter } as const
  return { kind: kinds[report.basis], basis: report.basis, label: describeJoules(run) }
}

function runOnScreen(): Run | undefined {
  if (view.value === 'papers') return judgedRun.value
  return view.value === 'compare' ? comparedRun.value : latestRun.value
}

/** The source of the figures on screen or, until there are any, of the next run's. */
export function currentSource(): Source {
  const [run, meter] = [runOnScreen(), server.value?.meter]
  const trace = view.value === 'energy' ? looseTrace.value?.reading.value.value : undefined
  if (trace?.recording && !trace.recording.modelled) {
    return {
      kind: 'trace',
      basis: 'measured',
      label: measured(trace.format, trace.recording.scope),
    }
  }
  if (run) return sourceOf(run)
  if (meter) return { kind: 'relay', basis: 'measured', label: measured(meter.name, meter.scope) }
  return { kind: 'model', basis: 'modelled', label: modelled(watts.value ?? defaultWatts()) }
}
