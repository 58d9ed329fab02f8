/** The two papers' processors, with their parameters open. */

import { type BaldwinResult, baldwinDesigns, baldwinModel, kellerModel } from 'curvewatt/lab'
import { barPanel, formatNumber } from 'curvewatt/measure'
import { PictureDownloads } from '../results/downloads.js'
import { choice, quantity } from '../selection.js'
import { attempt } from '../ui/attempt.js'
import { PanelFigure } from '../ui/chart.js'
import { NumberField, named, SelectField } from '../ui/fields.js'
import { formatJoules, formatSeconds, formatWhole } from '../ui/format.js'
import { Hint, type Parent } from '../ui/parts.js'
import { type Quantity, refusalOf } from '../ui/quantity.js'
import { type Column, Id, Scroller, Table } from '../ui/table.js'

interface Processor {
  readonly design: string
  readonly cycles: number
  readonly seconds: number
  readonly joules: number
  readonly milliwatts: number
}

interface ModelProps<Result> extends Parent {
  readonly about: string
  /** Each number's field, with what an empty one stands for. */
  readonly fields: readonly (readonly [Quantity, string])[]
  /** The values of the controls that are given as children, for a picture's caption. */
  readonly choices?: readonly string[]
  readonly model: () => Result[]
  readonly moreColumns: readonly Column<Result>[]
}

function barsOf(results: readonly Processor[], cost: 'seconds' | 'joules') {
  const least = Math.min(...results.map((result) => result[cost]))
  return results.map((result) => ({
    label: result.design,
    ...(result[cost] === least ? { remark: 'the least' } : { tone: 5 }),
    value: { mean: result[cost], low: null, high: null },
  }))
}

function ModelPanel<Result extends Processor>(props: ModelProps<Result>) {
  const { about, fields, choices = [], model, moreColumns, children } = props
  const isRefused = refusalOf(...fields.map(([field]) => field)) !== undefined
  const { value: results, problem } = attempt(() => (isRefused ? undefined : model()))
  const [time, energy] = [barsOf(results ?? [], 'seconds'), barsOf(results ?? [], 'joules')]
  // At one power for all designs, the energy only repeats the time.
  const onRequest = new Set(results?.map(({ milliwatts }) => milliwatts)).size === 1
  const panels = [
    barPanel({ name: 'time', title: 'Modelled time', unit: 's', bars: time }),
    barPanel({ name: 'energy', title: 'Modelled energy', unit: 'J', bars: energy, onRequest }),
  ]
  const numbers = fields.map(([{ label, value }, usual]) => `${label}: ${value ?? usual}`)
  const notes = [about, [...choices, ...numbers].join(' · ')]
  const chart = () => ({ title: 'Modelled processors', panels, notes })
  const columns: Column<Result>[] = [
    { title: 'Design', look: 'id', cell: ({ design }) => <Id id={design} /> },
    { title: 'Cycles', look: 'figure', cell: ({ cycles }) => formatWhole(cycles) },
    { title: 'Time', look: 'figure', cell: ({ seconds }) => formatSeconds(seconds) },
    { title: 'Energy', look: 'figure', cell: ({ joules }) => formatJoules(joules) },
    ...moreColumns,
  ]
  return (
    <section class="card" aria-label="Hardware model">
      <div class="card-section stack">
        <div>
          <h2>Build their processor</h2>
          <Hint>{about}</Hint>
        </div>
        <div class="controls">
          {children}
          {fields.map(([field, usual]) => (
            <NumberField quantity={field} placeholder={usual} />
          ))}
        </div>
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
      </div>
      {results && (
        <>
          <div class="card-section stack">
            <div class="pair">
              {panels.map((panel) => (
                <PanelFigure panel={panel} />
              ))}
            </div>
            <PictureDownloads stem="curvewatt-processors" chart={chart} of="the model" />
          </div>
          <Scroller label="Modelled processors">
            <Table rows={results} columns={columns} />
          </Scroller>
        </>
      )}
    </section>
  )
}

const mostBits = 4096
const wholeFrom = (min: number, max = mostBits) => ({ min, max, whole: true })

/** Up to another field's value. While that one is refused, this one is not blamed. */
const upTo = (limit: Quantity, usual: number) => () =>
  wholeFrom(1, limit.value ?? (limit.refusal ? mostBits : usual))

const multiplierCounts = ['1', '2', '3', '4']
const multipliers = choice('multipliers', multiplierCounts)
const accounting = choice('accounting', ['corrected', 'printed'])
const stages = choice('stages', ['scheduled', 'printed'])
const baldwinBits = 192
const bits = quantity('bits', 'Bits', wholeFrom(2))
const weight = quantity('weight', 'Scalar’s 1 bits', upTo(bits, baldwinBits))

export function BaldwinPanel() {
  const options = {
    multipliers: Number(multipliers.value),
    accounting: accounting.value,
    stages: stages.value,
    bits: bits.value,
    weight: weight.value,
  }
  const stagesOf = (result: BaldwinResult) =>
    `${result.double.productStages} and ${result.add.productStages}`
  return (
    <ModelPanel
      about="One scalar multiplication on Baldwin and others’ FPGA, at its clocks and power. These joules are the hardware model’s, not this device’s."
      fields={[
        [bits, String(baldwinBits)],
        [weight, 'half'],
      ]}
      choices={[
        `Multipliers: ${options.multipliers}`,
        `Doublings: ${options.accounting}`,
        `Stages: ${options.stages}`,
      ]}
      model={() => baldwinDesigns.map((design) => baldwinModel({ design, ...options }))}
      moreColumns={[
        { title: 'Stages to double and add', look: 'figure', cell: stagesOf },
        { title: 'Slices × seconds', look: 'figure', cell: (each) => formatNumber(each.areaTime) },
      ]}
    >
      <SelectField label="Multipliers" setting={multipliers} options={named(multiplierCounts)} />
      <SelectField
        label="Doublings"
        setting={accounting}
        options={[
          ['corrected', 'Counted once'],
          ['printed', 'As printed'],
        ]}
      />
      <SelectField
        label="Stages"
        setting={stages}
        options={[
          ['scheduled', 'Scheduled from the trace'],
          ['printed', 'From their Table 2'],
        ]}
      />
    </ModelPanel>
  )
}

const kellerDegree = 163
const m = quantity('m', 'Field degree m', wholeFrom(3))
const digitSize = quantity('digit', 'Digit size', upTo(m, kellerDegree))
const clockMHz = quantity('mhz', 'Clock (MHz)', { min: 0.001, max: 10000 })
const milliwatts = quantity('mw', 'Power (mW)', { min: 0.001, max: 100000 })

export const KellerPanel = () => (
  <ModelPanel
    about="One scalar multiplication on each of Keller and Marnane’s nine designs. Raise the digit size, and products grow cheap beside division. These joules are the hardware model’s, not this device’s."
    fields={[
      [digitSize, '1'],
      [m, String(kellerDegree)],
      [clockMHz, '80'],
      [milliwatts, 'the paper’s'],
    ]}
    model={() =>
      kellerModel({
        digitSize: digitSize.value,
        m: m.value,
        clockMHz: clockMHz.value,
        milliwatts: milliwatts.value,
      })
    }
    moreColumns={[{ title: 'Power', look: 'figure', cell: (each) => `${each.milliwatts} mW` }]}
  />
)
