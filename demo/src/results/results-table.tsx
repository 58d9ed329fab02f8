import {
  costOf,
  type Estimate,
  formatCount,
  formatMargin,
  formatSi,
  type Result,
} from 'curvewatt/measure'
import type { ComponentChildren } from 'preact'
import type { Run } from '../list/run.js'
import { formatJoules, formatWhole } from '../ui/format.js'
import { type Column, Id, Scroller, Table } from '../ui/table.js'

export const withMargin = (value: Estimate | null | undefined, unit: string) =>
  value && (
    <>
      {formatSi(value.mean, unit)}
      <small class="margin">{formatMargin(value)}</small>
    </>
  )

/** Joules, or why there are none. A model's margin is only the time's, and so is left out. */
function energyCell(run: Run, id: string, joules: Estimate | null): ComponentChildren {
  const { basis } = run.report.value
  if (joules) return basis === 'modelled' ? formatJoules(joules.mean) : withMargin(joules, 'J')
  if (run.whyNoJoules.value || costOf(run.report.value, id).total) return 'withheld'
  return basis === 'battery' ? 'capacity unknown' : 'not metered'
}

/** The one total: computing, and any sending. */
export const totalCell = (run: Run, id: string) =>
  energyCell(run, id, costOf(run.figures.value, id).total)

/** `2,816 mul, 1 inv`, which may wrap only at its commas. */
function listed(figures: Result['counts']): ComponentChildren {
  const items = Object.entries(figures ?? {})
    .filter(([, figure]) => figure > 0)
    .map(
      ([name, figure]) =>
        `${formatWhole(figure)} ${name === 'mulConstant' ? 'by constants' : name}`,
    )
  return items.length > 0 && items.map((item, i) => [i > 0 && ', ', <span>{item}</span>])
}

const energyTitles = { measured: 'Measured', battery: 'Battery', modelled: 'Modelled' }

const figure = (title: string, cell: Column<Result>['cell']) => ({ title, look: 'figure', cell })

/** Every workload's figures. */
export function ResultsTable({ run, label }: { run: Run; label: string }) {
  const figures = run.figures.value
  // A refused radio leaves what computing costs.
  const { results, basis, settings } = run.whyNoJoules.value ? figures : run.report.value
  const cost = ({ workload }: Result) => costOf(figures, workload)
  const scopesApart = new Set(results.flatMap(({ energy }) => Object.keys(energy.apart ?? {})))
  const roundsDiffer = new Set(results.map(({ rounds }) => rounds)).size > 1
  const columns: Column<Result>[] = [
    { title: 'Workload', look: 'id', cell: ({ workload }) => <Id id={workload} /> },
    figure('Time', ({ secondsPerOp }) => withMargin(secondsPerOp, 's')),
    figure('Rounds', ({ rounds }) => roundsDiffer && formatWhole(rounds)),
    figure(`${energyTitles[basis]} energy`, ({ workload, energy }) =>
      energyCell(run, workload, energy.grossJoulesPerOp),
    ),
    figure('Bytes sent', ({ bytesSent }) => bytesSent !== undefined && formatWhole(bytesSent)),
    figure('Sending', (result) => {
      const { sending } = cost(result)
      return sending !== null && !run.radio.refusal && formatJoules(sending)
    }),
    figure('Total', (result) => cost(result).sending !== null && totalCell(run, result.workload)),
    figure('Net of idle', ({ energy: { netJoulesPerOp: net, netResolved } }) =>
      net && !netResolved ? 'not resolved' : withMargin(net, 'J'),
    ),
    ...[...scopesApart].map((scope) =>
      figure(`${scope}, apart`, ({ energy }) => withMargin(energy.apart?.[scope], 'J')),
    ),
    figure('Power', ({ energy }) => withMargin(energy.watts, 'W')),
    figure(basis === 'battery' ? 'Per charge' : `Per ${settings.batteryWattHours} Wh`, (result) => {
      const count = cost(result).operationsPerCharge
      return count !== null && `${basis === 'battery' ? '' : '≤ '}${formatCount(count)}`
    }),
    { title: 'Field operations', look: 'list', cell: ({ counts }) => listed(counts) },
    { title: 'Bytes of one message', look: 'list', cell: ({ wireBytes }) => listed(wireBytes) },
  ]
  return (
    <Scroller label={label}>
      <Table rows={results} columns={columns} />
    </Scroller>
  )
}
