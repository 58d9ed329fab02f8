/** The guided battery test. */

import { computed } from '@preact/signals'
import { describeWorkload } from 'curvewatt/workloads'
import { useEffect, useRef } from 'preact/hooks'
import { capacity, capacityUnit, capacityUnits, cellVolts } from '../assumptions.js'
import { battery, watchBattery, whyNoBattery } from '../energy/battery.js'
import { relayedBattery } from '../energy/relay.js'
import { server } from '../energy/server.js'
import type { Run } from '../list/run.js'
import { latestRun, useReveal } from '../list/shown.js'
import { refuse } from '../notices.js'
import { CapacityFields, capacityAs, RadioField } from '../results/assumed.js'
import { drainHeadlines } from '../results/headlines.js'
import { progress, running } from '../run/job.js'
import { RunButton, start } from '../run/start.js'
import { screenHeld } from '../run/wake-lock.js'
import { choice, effort } from '../selection.js'
import { NumberField, named, SelectField } from '../ui/fields.js'
import { formatWait } from '../ui/format.js'
import { Headlines, Hint } from '../ui/parts.js'
import { workloads } from '../workloads/catalog.js'
import { SourceCard } from './source-card.js'

const offeredJobs = ['derive', 'exchange', 'scan', 'alice/derive', 'bob/derive']
const offered = workloads
  .map(({ id }) => id)
  .filter((id) => offeredJobs.includes(describeWorkload(id).job))
const workload = choice('drain', offered)

const notDischarging =
  'No discharging battery seen. Unplug the device. A browser shows a machine with no battery as a full one on mains power.'

/** A relayed battery is read five times a second, and the card need not hear of each reading. */
const isCharging = computed(() => battery.value?.charging)

void watchBattery()

/** The drain test on screen, if that is what the view shows. */
const shownTest = computed(() =>
  latestRun.value?.content.value.report.basis === 'battery' ? latestRun.value : undefined,
)

function startTest(): void {
  const first = battery.value
  if (!first || first.charging) {
    refuse(notDischarging)
    return
  }
  // The result takes the capacity as it stands at the end. A wrong one costs only the joules.
  const { field, wattHours } = capacity()
  const job = {
    subject: { workloads: [workload.value] },
    settings: { effort: effort.value, batteryWattHours: wattHours },
    gauge: { ...server.value?.gauge, first },
  }
  start([{ name: `Drain test of ${workload.value}`, job }], [field])
}

function PowerState() {
  const reading = battery.value
  if (!reading || reading.charging) return <Hint>{notDischarging}</Hint>
  const level = reading.level.toLocaleString('en-US', { style: 'percent' })
  return (
    <Hint>
      Discharging, at {level}
      {relayedBattery.value && ', as curvewatt demo reads it'}.
    </Hint>
  )
}

const Capacity = () => (
  <div class="controls">
    <NumberField
      quantity={capacity().field}
      placeholder={capacityAs(capacityUnit.value, server.value?.gauge?.capacityWattHours)}
    />
    <SelectField label="Unit" setting={capacityUnit} options={named(capacityUnits)} />
  </div>
)

/** Large enough to be read from across a desk, so that nobody need touch the phone. */
function TestState() {
  const { done = 0, of, secondsLeft } = progress.value ?? {}
  const panel = useRef<HTMLParagraphElement>(null)
  useEffect(() => {
    panel.current?.scrollIntoView({ block: 'center' })
  }, [])
  return (
    <p class="draining" ref={panel} role="status">
      <strong>{of === undefined ? 'Starting' : `${done} of ${of} steps seen.`} </strong>
      {secondsLeft
        ? `About ${formatWait(secondsLeft)} left. `
        : 'Timing starts at a change of level, and the first may not count. '}
      {screenHeld.value
        ? 'The screen is being kept awake.'
        : 'There is no wake lock: keep the screen awake.'}
    </p>
  )
}

const Steps = () => (
  <ol class="steps">
    <li>
      <strong>Unplug</strong>
      <PowerState />
    </li>
    <li>
      <strong>Give today’s capacity</strong>
      <Hint>
        Browsers do not tell it. Without it you get operations per charge, but no joules. You can
        give it afterwards too. mAh are taken at {cellVolts} V.
      </Hint>
      <Capacity />
    </li>
    <li>
      <strong>Let it drain</strong>
      <Hint>
        The workload runs until the level has fallen by five steps or more, which takes ten minutes
        or longer. Leave the brightness alone, and this tab in view.
      </Hint>
      <SelectField label="Workload" setting={workload} options={named(offered)} />
      <RunButton onClick={startTest}>Start the drain test</RunButton>
    </li>
  </ol>
)

function Outcome({ run }: { run: Run }) {
  const report = run.figures.value
  return (
    <section class="stack" aria-label={run.name}>
      {report.results.map(({ workload }) => (
        <>
          <h3 class="id">{workload}</h3>
          <Headlines items={drainHeadlines(report, workload)} />
        </>
      ))}
      <div class="controls">
        <CapacityFields run={run} />
        {run.sends && <RadioField run={run} />}
        <Hint>For “{run.name}” alone.</Hint>
      </div>
    </section>
  )
}

export function DrainTest() {
  const run = shownTest.value
  const hasBattery = isCharging.value !== undefined
  return (
    <SourceCard
      kind="battery"
      title="The battery"
      isReady={isCharging.value === false}
      card={useReveal(run)}
    >
      <Hint>The drain of the whole device, screen included, with bounds.</Hint>
      {run && <Outcome run={run} />}
      {run && hasBattery && <h3>A new test</h3>}
      {hasBattery ? <Steps /> : <p>{whyNoBattery.value}</p>}
      {running.value?.onBattery && <TestState />}
    </SourceCard>
  )
}
