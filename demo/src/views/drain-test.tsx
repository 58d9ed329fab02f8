/** The guided battery test. */

import { computed } from '@preact/signals'
import { useEffect, useRef } from 'preact/hooks'
import { capacityIn, capacityText, capacityUnit, cellVolts } from '../assumptions.js'
import { battery, watchBattery, whyNoBattery } from '../energy/battery.js'
import { relayedBattery } from '../energy/relay.js'
import { server } from '../energy/server.js'
import { latestRun, useReveal } from '../list/shown.js'
import { showError } from '../notices.js'
import { sharedWithNewRuns } from '../results/assumed.js'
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

const offered = workloads.map(({ id }) => id).filter((id) => /\/(derive|exchange|scan)$/.test(id))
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

/** The capacity's fields. They belong to the drain test on screen, and so may be typed after it. */
function capacityFields(run = shownTest.value) {
  if (!run) return { unit: capacityUnit, ...capacityIn(capacityText, capacityUnit.value) }
  const unit = sharedWithNewRuns(run, run.capacityUnit, capacityUnit)
  return { unit, ...capacityIn(sharedWithNewRuns(run, run.capacityText, capacityText), unit.value) }
}

function startTest(): void {
  const first = battery.value
  if (!first || first.charging) {
    showError(notDischarging)
    return
  }
  // What was typed is also a note on the result, so that it can be put right afterwards.
  const { field, unit, wattHours } = capacityFields()
  const notes = { capacity: field.text.value, capacityUnit: unit.value }
  const known = wattHours ? { capacityWattHours: wattHours } : server.value?.gauge
  const job = {
    subject: { workloads: [workload.value] },
    settings: { effort: effort.value },
    gauge: { ...known, first },
  }
  start([{ name: `Drain test of ${workload.value}`, job, notes }], [field])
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

function Capacity() {
  const { field, unit } = capacityFields()
  const report = shownTest.value?.content.value.report
  const known = report
    ? report.results[0]?.energy.watts && report.settings.batteryWattHours
    : server.value?.gauge?.capacityWattHours
  const usual = known ? `${known.toFixed(1)}${unit.value === 'mAh' ? ' Wh' : ''}` : 'unknown'
  return (
    <div class="controls">
      <NumberField
        quantity={field}
        placeholder={usual}
        problem={shownTest.value?.recharged.value.problem}
      />
      <SelectField label="Unit" setting={unit} options={named(['Wh', 'mAh'])} />
    </div>
  )
}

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

export function DrainTest() {
  const run = shownTest.value
  const results = run?.report.value.results ?? []
  const hasBattery = isCharging.value !== undefined
  return (
    <SourceCard
      kind="battery"
      title="The battery"
      isReady={isCharging.value === false}
      card={useReveal(run)}
    >
      <Hint>The drain of the whole device, screen included, with bounds.</Hint>
      {results.map((result) => (
        <>
          <h3 class="id">{result.workload}</h3>
          <Headlines items={drainHeadlines(result)} />
        </>
      ))}
      {hasBattery ? <Steps /> : <p>{whyNoBattery.value}</p>}
      {!hasBattery && run && <Capacity />}
      {running.value?.onBattery && <TestState />}
    </SourceCard>
  )
}
