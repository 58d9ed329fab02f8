/** The options of `curvewatt report` for print, as fields beside the buttons that they serve. */

import { type Signal, useSignal } from '@preact/signals'
import type { Chart, ChartOptions, LatexOptions } from 'curvewatt/measure'
import { named, SelectField, TextField } from '../ui/fields.js'

/** What is typed or ticked. An empty field and an absent panel stand for the default. */
export function usePrintChoices() {
  const [width, table, label] = [useSignal(''), useSignal(''), useSignal('')]
  const notes = useSignal(true)
  const ticked: Signal<Readonly<Record<string, boolean>>> = useSignal({})
  return { width, table, label, notes, ticked }
}

type Choices = ReturnType<typeof usePrintChoices>

/** Whether each name among the chart's panels is drawn. */
const panelsOf = ({ panels }: Chart, { ticked }: Choices) =>
  new Map(panels.map(({ name, onRequest }) => [name, ticked.value[name] ?? !onRequest]))

export function chartOptions(chart: Chart, choices: Choices): ChartOptions {
  const panels = [...panelsOf(chart, choices)].flatMap(([name, isDrawn]) => (isDrawn ? name : []))
  if (panels.length === 0) throw new Error('Tick at least one panel under “For print”.')
  return { panels, width: choices.width.value.trim() || undefined, notes: choices.notes.value }
}

export const latexOptions = ({ table, label, notes }: Choices): LatexOptions => ({
  table: table.value || undefined,
  label: label.value.trim() || undefined,
  notes: notes.value,
})

const Tick = (props: { label: string; checked: boolean; onTick: (checked: boolean) => void }) => (
  <label>
    <input
      type="checkbox"
      checked={props.checked}
      onChange={({ currentTarget }) => props.onTick(currentTarget.checked)}
    />{' '}
    {props.label}
  </label>
)

interface PrintProps {
  readonly choices: Choices
  readonly chart: Chart
  readonly hasTables: boolean
}

export function PrintFields({ choices, chart, hasTables }: PrintProps) {
  const { width, table, label, notes, ticked } = choices
  const panels = [...panelsOf(chart, choices)]
  const tick = (name: string) => (checked: boolean) => {
    ticked.value = { ...ticked.value, [name]: checked }
  }
  return (
    <fieldset class="print-options">
      <legend class="unseen">For print</legend>
      <TextField label="Width" look="number" setting={width} placeholder="7in" />
      {hasTables && (
        <>
          <SelectField
            label="LaTeX table"
            setting={table}
            options={[['', 'All'], ...named(['results', 'exchanges', 'break-even', 'keys'])]}
          />
          <TextField label="LaTeX label" look="number" setting={label} />
        </>
      )}
      <div class="ticks">
        {panels.length > 1 &&
          panels.map(([name, checked]) => (
            <Tick label={`Draw ${name}`} checked={checked} onTick={tick(name)} />
          ))}
        <Tick
          label="Notes and warnings"
          checked={notes.value}
          onTick={(checked) => {
            notes.value = checked
          }}
        />
      </div>
    </fieldset>
  )
}
