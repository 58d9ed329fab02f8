import { curves } from 'curvewatt/lab'
import { openFiles } from '../files.js'
import { lineupWith } from '../list/beside.js'
import { comparedRun, useReveal } from '../list/shown.js'
import { ResultCard } from '../results/result-card.js'
import { SideBySide } from '../results/side-by-side.js'
import { RunButton, startComparison } from '../run/start.js'
import { FileButton, named, RadioGroup, SelectField } from '../ui/fields.js'
import { counted } from '../ui/format.js'
import { Hint, Intro } from '../ui/parts.js'
import {
  chosenPreset,
  gridCurve,
  gridInversion,
  gridInversions,
  preset,
  presets,
} from '../workloads/presets.js'
import { MethodOptions } from './method.js'
import { Picker } from './picker.js'

const presetCards = Object.entries(presets).map(
  ([id, { title, about }]) =>
    [id, [<strong>{title}</strong>, <span class="hint">{about}</span>]] as const,
)

const GridOptions = () => (
  <div class="controls">
    <SelectField label="Curve" setting={gridCurve} options={named(curves.map((c) => c.name))} />
    <SelectField label="Inversion" setting={gridInversion} options={named(gridInversions())} />
  </div>
)

const Choices = () => (
  <>
    <RadioGroup label="Comparison" look="cards" setting={preset} options={presetCards} />
    {preset.value === 'grid' && <GridOptions />}
    {preset.value === 'custom' && <Picker />}
    <div class="actions">
      <RunButton look="primary" onClick={startComparison}>
        Run the comparison
      </RunButton>
      <FileButton open={openFiles}>Open a report</FileButton>
      <span class="hint">{counted(chosenPreset().workloads().length, 'workload')}</span>
      <MethodOptions withAssumptions />
    </div>
  </>
)

function Outcome() {
  const run = comparedRun.value
  const cards = useReveal<HTMLDivElement>(run)
  if (!run) {
    return (
      <div class="waiting">
        <p>The chart is drawn after the first round, and sharpens with each one after it.</p>
        <Hint>You can also drop a saved report or a power trace anywhere on this page.</Hint>
      </div>
    )
  }
  const lineup = lineupWith(run)
  return (
    <div class="stack" tabindex={-1} ref={cards}>
      {lineup && (
        <SideBySide lineup={lineup} onClose={() => cards.current?.focus({ preventScroll: true })} />
      )}
      <ResultCard run={run} />
    </div>
  )
}

export const CompareView = () => (
  <div class="stack">
    <Intro title="What does a key exchange cost on this device?">
      Time and energy of ECDH and ML-KEM in WebAssembly SIMD, run here and now.
    </Intro>
    <Choices />
    <Outcome />
  </div>
)
