/** The fields for one result's own watts, capacity and radio. They change no other, and no new run. */

import { capacityUnits, cellVolts } from '../assumptions.js'
import type { Run } from '../list/run.js'
import { NumberField, named, SelectField } from '../ui/fields.js'
import { Hint } from '../ui/parts.js'

/** A placeholder for a capacity that is known in Wh, in the field's unit. */
export function capacityAs(unit: string, wattHours: number | undefined): string {
  if (!wattHours) return 'unknown'
  return unit === 'mAh' ? ((1000 * wattHours) / cellVolts).toFixed(0) : wattHours.toFixed(1)
}

export function CapacityFields({ run }: { run: Run }) {
  const { results, settings } = run.content.value.report
  const known = results[0]?.energy.watts && settings.batteryWattHours
  return (
    <>
      <NumberField
        quantity={run.capacity.field}
        placeholder={capacityAs(run.capacityUnit.value, known)}
        problem={run.recharged.value.problem}
      />
      <SelectField label="Its unit" setting={run.capacityUnit} options={named(capacityUnits)} />
    </>
  )
}

export function RadioField({ run }: { run: Run }) {
  const usual = run.usualRadio ? String(Number((run.usualRadio * 1e6).toPrecision(6))) : 'none'
  return <NumberField quantity={run.radio} placeholder={usual} />
}

/** Those that its figures rest on. `withRadio` is for a card that has no section on the radio. */
export function Assumed({ run, withRadio = false }: { run: Run; withRadio?: boolean }) {
  const { basis } = run.report.value
  const hasRadio = withRadio && run.sends
  if (basis === 'measured' && !hasRadio) return null
  const ownWatts = String(run.content.value.report.settings.watts)
  return (
    <div class="card-section controls">
      {basis === 'modelled' && <NumberField quantity={run.watts} placeholder={ownWatts} />}
      {basis === 'battery' && <CapacityFields run={run} />}
      {hasRadio && <RadioField run={run} />}
      <Hint>Stated, not measured. A change here holds for this result alone.</Hint>
    </div>
  )
}
