/** The radio's cost, and where it changes which whole exchange is the cheapest. */

import { isResolved } from 'curvewatt/measure'
import { useMemo } from 'preact/hooks'
import type { Run } from '../list/run.js'
import { RadioChart } from '../pictures/runs.js'
import { counted, formatJoules, formatRange } from '../ui/format.js'
import { Hint } from '../ui/parts.js'
import { RadioField } from './assumed.js'
import { type Reign, reignsIn } from './reigns.js'

/** The slider's ends, as powers of ten of a µJ per byte. */
const [leastPower, mostPower] = [-3, 3]

function describeSpan({ from, endsTie }: Reign, next: Reign | undefined): string {
  if (!from) return next?.from ? `Below ${formatJoules(next.from.mean)} a byte` : 'On any radio'
  if (endsTie) return `From ${formatJoules(from.mean)} a byte`
  if (isResolved(from)) {
    return `Above ${formatJoules(from.mean)} a byte (${formatRange(from, formatJoules)})`
  }
  return `Above ${formatJoules(from.high ?? from.mean)} a byte (this run does not resolve the crossover)`
}

function Outcome({ reign: { row, bytes, tiedWith } }: { reign: Reign }) {
  const rivals = tiedWith.map(({ label }) => label).join(', ')
  return (
    <>
      {rivals ? (
        `${row.label} has the lowest mean, but is too close to call against ${rivals}`
      ) : (
        <>
          <strong>{row.label}</strong> costs least
        </>
      )}
      . It sends {counted(bytes, 'byte')}.
    </>
  )
}

/** Where a cost lies along the slider, as a percentage. */
function along(joulesPerByte: number): number {
  const share = (Math.log10(joulesPerByte * 1e6) - leastPower) / (mostPower - leastPower)
  return 100 * Math.min(Math.max(share, 0), 1)
}

export function RadioSection({ run }: { run: Run }) {
  const report = run.report.value
  const now = report.settings.radioJoulesPerByte ?? 0
  const hasJoules = !run.whyNoJoules.value
  const reigns = useMemo(() => (hasJoules ? reignsIn(report) : []), [report, hasJoules])
  const current = !run.radio.refusal && reigns.findLast(({ from }) => (from?.mean ?? 0) <= now)
  const ends = [...reigns.map(({ from }) => (from ? along(from.mean) : 0)), 100]
  // The thumb follows the hand, and not the storage, which is a moment behind.
  const microjoules = Number(run.radio.text.pending) || now * 1e6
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
        <RadioField run={run} />
        <div class="dial">
          <div class="reigns" aria-hidden="true">
            {reigns.map((reign, i) => (
              <span
                class={reign === current && reign.tiedWith.length === 0 ? 'good' : ''}
                style={{ width: `${(ends[i + 1] ?? 0) - (ends[i] ?? 0)}%` }}
              >
                {reign.tiedWith.length === 0 ? reign.row.label : 'Too close to call'}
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
            value={Math.log10(microjoules)}
            onInput={({ currentTarget }) => {
              run.radio.text.value = String(
                Number((10 ** currentTarget.valueAsNumber).toPrecision(2)),
              )
            }}
          />
          <div class="bar hint" aria-hidden="true">
            <span>1 nJ</span>
            <span>1 µJ</span>
            <span>1 mJ</span>
          </div>
        </div>
      </div>
      <ul class="winners">
        {reigns.map((reign, i) => (
          <li aria-current={reign === current}>
            {describeSpan(reign, reigns[i + 1])}, <Outcome reign={reign} />
          </li>
        ))}
      </ul>
      <RadioChart run={run} />
    </section>
  )
}
