/** The guided battery test. */

import { type Estimate, formatCount, formatSi } from 'curvewatt/measure'
import { battery, watchBattery, whyNoBattery } from '../energy/battery.js'
import { relayedBattery } from '../energy/relay.js'
import { server } from '../energy/server.js'
import { present, runButton } from '../run/comparison.js'
import { progress, runJob, running, screenHeld } from '../run/job.js'
import { choice, effort, quantity } from '../selection.js'
import { run, showError } from '../state.js'
import { type Child, h, hint, live, shownIf, stat } from '../ui/dom.js'
import { numberField, selectField } from '../ui/fields.js'
import { formatDuration, formatRange } from '../ui/format.js'
import { workloads } from '../workloads/catalog.js'

const offered = workloads.map(({ id }) => id).filter((id) => id.endsWith('/derive'))
const workload = choice('drain', offered)
const capacity = quantity('capacity', { min: 0.1, max: 1000 })

const notDischarging =
  'No discharging battery seen. Unplug the device. A browser shows a machine with no battery as a full one on mains power.'

const statedCapacity = () => server.get()?.gauge?.capacityWattHours

function start(): void {
  const first = battery()
  if (!first || first.charging) {
    showError(notDischarging)
    return
  }
  const typed = capacity.get()
  const known = typed === undefined ? server.get()?.gauge : { capacityWattHours: typed }
  const job = {
    subject: { workloads: [workload.get()] },
    settings: { effort: effort.get() },
    gauge: { ...known, first },
  }
  void runJob('Drain test', job, present)
}

function powerState(): Child {
  const reading = battery()
  if (!reading || reading.charging) return notDischarging
  const via = relayedBattery.get() ? ', as curvewatt demo reads it' : ''
  return `Discharging, at ${reading.level.toLocaleString('en-US', { style: 'percent' })}${via}.`
}

function testState(): Child {
  if (!running.get()?.onBattery) {
    return 'The workload runs until the level has fallen by five steps or more: some ten minutes. Leave the brightness alone, and this tab in view.'
  }
  const { done = 0, of, secondsLeft } = progress.get() ?? {}
  return [
    of !== undefined && h('strong', {}, `${done} of ${of} steps seen. `),
    secondsLeft
      ? `About ${formatDuration(secondsLeft)} left. `
      : 'Timing starts when the level next changes. ',
    screenHeld.get()
      ? 'The screen is being kept awake.'
      : 'There is no wake lock: keep the screen awake.',
  ]
}

function outcome(): Child {
  const [result] = run.get()?.basis === 'battery' ? (run.get()?.results ?? []) : []
  if (!result) return
  const { grossJoulesPerOp: joules, operationsPerCharge, operationsPerPercent } = result.energy
  const bounds = (value: Estimate, format: (end: number) => string) =>
    `bounds ${formatRange(value, format)}`
  const inJoules = (value: number) => formatSi(value, 'J')
  return [
    joules
      ? stat('Energy per operation', inJoules(joules.mean), bounds(joules, inJoules))
      : stat('Energy per operation', 'Unknown', 'joules need a capacity'),
    operationsPerCharge !== undefined &&
      operationsPerPercent &&
      stat(
        'Operations per charge',
        formatCount(operationsPerCharge),
        `per percent, ${bounds(operationsPerPercent, formatCount)}`,
      ),
  ]
}

export function drainTest(): Child {
  void watchBattery()
  const step = (title: string, ...body: Child[]) => h('li', {}, h('strong', {}, title), body)
  const steps = h(
    'ol',
    { class: 'steps' },
    step('Unplug', live(hint(), powerState)),
    step(
      'Give today’s capacity',
      hint('Browsers do not tell it. Without it you get operations per charge, but no joules.'),
      h(
        'div',
        { class: 'controls' },
        numberField('Capacity (Wh)', capacity, () => statedCapacity()?.toFixed(1) ?? 'unknown'),
        selectField('Workload', workload, () => offered.map((id) => [id, id])),
      ),
    ),
    step('Let it drain', live(hint(), testState), runButton('Start the drain test', start, '')),
  )
  return [
    shownIf(() => !battery(), live(h('p'), whyNoBattery.get)),
    shownIf(battery, steps),
    live(h('div', { class: 'stats' }), outcome),
  ]
}
