import {
  type Estimate,
  formatCount,
  formatMargin,
  formatSi,
  type Report,
  type Result,
} from 'curvewatt/measure'
import type { ComponentChildren } from 'preact'
import { formatJoules, formatWhole } from '../ui/format.js'
import { type Column, Id, Scroller, Table } from '../ui/table.js'

export const withMargin = (value: Estimate | null | undefined, unit: string) =>
  value && (
    <>
      {formatSi(value.mean, unit)}
      <small class="margin">{formatMargin(value)}</small>
    </>
  )

/** A model's margin would be the time's, which says nothing of how good the model is. */
const joulesCell = ({ energy }: Result, joules: Estimate) =>
  energy.basis === 'modelled' ? formatJoules(joules.mean) : withMargin(joules, 'J')

export function energyCell(result: Result): ComponentChildren {
  const { grossJoulesPerOp: gross, basis } = result.energy
  if (gross) return joulesCell(result, gross)
  return basis === 'battery' ? 'capacity unknown' : 'not metered'
}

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
export function ResultsTable({ report, label }: { report: Report; label: string }) {
  const { results, basis, settings } = report
  const scopesApart = new Set(results.flatMap(({ energy }) => Object.keys(energy.apart ?? {})))
  const roundsDiffer = new Set(results.map(({ rounds }) => rounds)).size > 1
  const columns: Column<Result>[] = [
    { title: 'Workload', look: 'id', cell: ({ workload }) => <Id id={workload} /> },
    figure('Time', ({ secondsPerOp }) => withMargin(secondsPerOp, 's')),
    figure('Rounds', ({ rounds }) => roundsDiffer && formatWhole(rounds)),
    figure(`${energyTitles[basis]} energy`, energyCell),
    figure('Bytes sent', ({ bytesSent }) => bytesSent !== undefined && formatWhole(bytesSent)),
    figure(
      'Sending',
      ({ bytesSent = 0, energy }) =>
        energy.withRadioJoulesPerOp && formatJoules(bytesSent * (settings.radioJoulesPerByte ?? 0)),
    ),
    figure('Total', (result) => {
      const total = result.energy.withRadioJoulesPerOp
      return total && joulesCell(result, total)
    }),
    figure('Net of idle', ({ energy: { netJoulesPerOp: net, netResolved } }) =>
      net && !netResolved ? 'not resolved' : withMargin(net, 'J'),
    ),
    ...[...scopesApart].map((scope) =>
      figure(`${scope}, apart`, ({ energy }) => withMargin(energy.apart?.[scope], 'J')),
    ),
    figure('Power', ({ energy }) => withMargin(energy.watts, 'W')),
    figure(
      basis === 'battery' ? 'Per charge' : `Per ${settings.batteryWattHours} Wh`,
      ({ energy: { operationsPerCharge: count } }) =>
        count !== undefined && `${basis === 'battery' ? '' : '≤ '}${formatCount(count)}`,
    ),
    { title: 'Field operations', look: 'list', cell: ({ counts }) => listed(counts) },
    { title: 'Bytes of one message', look: 'list', cell: ({ wireBytes }) => listed(wireBytes) },
  ]
  return (
    <Scroller label={label}>
      <Table rows={results} columns={columns} />
    </Scroller>
  )
}
