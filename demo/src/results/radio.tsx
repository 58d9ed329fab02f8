/** The radio's cost, and where it changes which whole exchange is the cheapest. */

import { breakEvenJoulesPerByte, type Estimate, type Report, type Result } from 'curvewatt/measure'
import { radio, usualMicrojoulesPerByte } from '../assumptions.js'
import type { Run } from '../list/run.js'
import { RadioChart } from '../pictures/runs.js'
import { NumberField } from '../ui/fields.js'
import { counted, formatJoules, formatRange } from '../ui/format.js'
import { Hint } from '../ui/parts.js'
import { alsoForNewRuns } from './assumed.js'
import { type Row, resultOf } from './rows.js'

interface Contender {
  readonly row: Row
  readonly joules: number
  readonly bytes: number
}

/** A contender that is the cheapest from a cost of the radio, until the next one's. */
interface Reign extends Contender {
  /** In joules per byte. The first has none: it starts from a radio that is free. */
  readonly from?: Estimate
}

/** The slider's ends, as powers of ten of a µJ per byte. */
const [leastPower, mostPower] = [-3, 3]

/** Each exchange's cost is a line in the radio's, and these are the lines' lower edge. */
function reignsIn(report: Report, rows: readonly Row[]): Reign[] {
  const contenders = rows.flatMap((row): Contender[] => {
    const { energy, bytesSent: bytes } = resultOf(report, row.id) as Result
    const joules = energy.grossJoulesPerOp?.mean
    return joules && bytes !== undefined ? [{ row, joules, bytes }] : []
  })
  function successorOf(winner: Contender): Reign | undefined {
    const challengers = contenders.flatMap((other) => {
      const from =
        other.bytes < winner.bytes && breakEvenJoulesPerByte(report, winner.row.id, other.row.id)
      return from ? [{ ...other, from }] : []
    })
    return challengers.sort((a, b) => a.from.mean - b.from.mean)[0]
  }
  const reigns: Reign[] = []
  let next: Reign | undefined = contenders.toSorted((a, b) => a.joules - b.joules)[0]
  for (; next; next = successorOf(next)) reigns.push(next)
  return reigns
}

function describeSpan({ from }: Reign, next: Reign | undefined): string {
  if (!from) return next?.from ? `Below ${formatJoules(next.from.mean)} a byte` : 'On any radio'
  const isResolved = from.low !== null && from.low > 0
  const doubt = isResolved ? formatRange(from, formatJoules) : 'not resolved by this run'
  return `Above ${formatJoules(from.mean)} a byte (${doubt})`
}

/** Where a cost lies along the slider, as a percentage. */
function along(joulesPerByte: number): number {
  const share = (Math.log10(joulesPerByte * 1e6) - leastPower) / (mostPower - leastPower)
  return 100 * Math.min(Math.max(share, 0), 1)
}

export function RadioSection({ run, rows }: { run: Run; rows: readonly Row[] }) {
  const report = run.figures.value
  const now = report.settings.radioJoulesPerByte
  const reigns = reignsIn(report, rows)
  if (!now || reigns.length === 0) return null
  const cost = alsoForNewRuns(run, run.radio, radio)
  const winner = reigns.findLast(({ from }) => (from?.mean ?? 0) <= now)
  const ends = [...reigns.map(({ from }) => (from ? along(from.mean) : 0)), 100]
  const microjoules = (power: number) => String(Number((10 ** power).toPrecision(2)))
  const original = run.content.value.report.settings.radioJoulesPerByte
  const usual = original ? microjoules(Math.log10(original * 1e6)) : String(usualMicrojoulesPerByte)
  return (
    <section class="card-section stack" aria-label="The radio">
      <div>
        <h3>The radio, and which exchange costs least</h3>
        <Hint>
          Sending is modelled by the byte, in both directions. 2 µJ is a 62.5 mW radio at 250
          kbit/s; the same power at 250 Mbit/s is 0.002 µJ.
        </Hint>
      </div>
      <div class="controls">
        <NumberField quantity={cost} placeholder={usual} />
        <div class="dial">
          <div class="reigns" aria-hidden="true">
            {reigns.map((reign, i) => (
              <span
                class={reign === winner ? 'good' : ''}
                style={{ width: `${(ends[i + 1] ?? 0) - (ends[i] ?? 0)}%` }}
              >
                {reign.row.label}
              </span>
            ))}
          </div>
          <input
            type="range"
            aria-label="Cost of the radio"
            aria-valuetext={`${formatJoules(now)} a byte`}
            min={leastPower}
            max={mostPower}
            step={0.05}
            value={Math.log10(now * 1e6)}
            onInput={({ currentTarget }) => {
              cost.text.value = microjoules(currentTarget.valueAsNumber)
            }}
          />
          <div class="bar hint" aria-hidden="true">
            <span>1 nJ</span>
            <span>1 µJ</span>
            <span>1 mJ</span>
          </div>
        </div>
      </div>
      <RadioChart run={run} />
      <ul class="winners">
        {reigns.map((reign, i) => (
          <li aria-current={reign === winner}>
            {describeSpan(reign, reigns[i + 1])}, <strong>{reign.row.label}</strong> costs least. It
            sends {counted(reign.bytes, 'byte')}.
          </li>
        ))}
      </ul>
    </section>
  )
}
