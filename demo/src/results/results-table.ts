import {
  type Estimate,
  formatCount,
  formatMargin,
  formatSi,
  type Report,
  type Result,
} from 'curvewatt/measure'
import { type Child, h } from '../ui/dom.js'
import { formatWhole } from '../ui/format.js'
import { type Column, table } from '../ui/table.js'

interface Line {
  readonly workload: string
  readonly result: Result | undefined
  readonly saved: Result | undefined
}

const withMargin = (value: Estimate | null | undefined, unit: string): Child =>
  value && [formatSi(value.mean, unit), h('small', { class: 'margin' }, formatMargin(value))]

function energyCell({ energy: { grossJoulesPerOp: gross, basis } }: Result): Child {
  if (!gross) return basis === 'battery' ? 'capacity unknown' : 'not metered'
  // A model's margin would be the time's, which says nothing of how good the model is.
  return basis === 'modelled' ? formatSi(gross.mean, 'J') : withMargin(gross, 'J')
}

/** `2,816 mul, 1 inv`, which may wrap only at its commas. */
function listed(figures: Result['counts']): Child {
  const items = Object.entries(figures ?? {})
    .filter(([, figure]) => figure > 0)
    .map(
      ([name, figure]) =>
        `${formatWhole(figure)} ${name === 'mulConstant' ? 'by constants' : name}`,
    )
  return items.length > 0 && items.map((item, i) => [i > 0 && ', ', h('span', {}, item)])
}

const energyTitles = { measured: 'Measured', battery: 'Battery', modelled: 'Modelled' }

/** Every workload's figures, with those of a saved report beside them. */
export function resultsTable(report: Report, savedReport?: Report): HTMLElement {
  const byId = (from?: Report) => new Map(from?.results.map((result) => [result.workload, result]))
  const [results, saved] = [byId(report), byId(savedReport)]
  const lines = [...new Set([...results.keys(), ...saved.keys()])].map((workload) => ({
    workload,
    result: results.get(workload),
    saved: saved.get(workload),
  }))
  const figure = (
    title: string,
    cell: (result: Result) => Child,
    of: 'result' | 'saved' = 'result',
  ) =>
    ({ title, look: 'figure', cell: (line) => line[of] && cell(line[of]) }) satisfies Column<Line>
  const time = ({ secondsPerOp }: Result) => withMargin(secondsPerOp, 's')
  const onBattery = report.basis === 'battery'
  return table<Line>(lines, [
    { title: 'Workload', look: 'id', cell: ({ workload }) => workload },
    figure('Time', time),
    figure('Saved time', time, 'saved'),
    figure(`${energyTitles[report.basis]} energy`, energyCell),
    figure(`Saved energy (${savedReport?.basis})`, energyCell, 'saved'),
    figure('Net of idle', ({ energy: { netJoulesPerOp: net, netResolved } }) =>
      net && !netResolved ? 'not resolved' : withMargin(net, 'J'),
    ),
    figure('Power', ({ energy }) => withMargin(energy.watts, 'W')),
    figure(
      onBattery ? 'Per charge' : `Per ${report.settings.batteryWattHours} Wh`,
      ({ energy: { operationsPerCharge: count } }) =>
        count !== undefined && `${onBattery ? '' : '≤ '}${formatCount(count)}`,
    ),
    {
      title: 'Field operations',
      look: 'list',
      cell: ({ result, saved }) => listed((result ?? saved)?.counts),
    },
    {
      title: 'Bytes sent',
      look: 'list',
      cell: ({ result, saved }) => listed((result ?? saved)?.wireBytes),
    },
  ])
}
