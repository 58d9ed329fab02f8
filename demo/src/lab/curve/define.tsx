/** A curve of one's own: typed into fields, pasted as JSON, or opened from a file. */

import { signal, useSignal } from '@preact/signals'
import { FileButton, SelectField, TextField } from '../../ui/fields.js'
import { Button, Hint } from '../../ui/parts.js'
import { askOnce } from '../ask.js'
import { openChosenFiles } from '../open.js'
import { addCurves } from './own.js'

const forms = [
  ['weierstrass', 'Weierstrass: y² = x³ + ax + b'],
  ['montgomery', 'Montgomery: by² = x³ + ax² + x'],
  ['edwards', 'Edwards: ax² + y² = 1 + dx²y²'],
  ['binary', 'Binary: y² + xy = x³ + ax² + b'],
] as const

const form = signal('weierstrass')
const name = signal('textbook')
const [p, polynomial] = [signal('23'), signal('5, 2, 0')]
const [a, b] = [signal('1'), signal('1')]
const [x, y, order, cofactor] = [signal(''), signal(''), signal(''), signal('')]
const pasted = signal('')

const given = ({ value }: { value: string }) => value.trim() || undefined

function typedRecord(): string {
  const exponents = polynomial.value.split(/[\s,;[\]]+/).filter(Boolean)
  return JSON.stringify({
    name: name.value,
    form: form.value,
    ...(form.value === 'binary' ? { polynomial: exponents.map(Number) } : { p: given(p) }),
    a: given(a),
    [form.value === 'edwards' ? 'd' : 'b']: given(b),
    generator: (given(x) ?? given(y)) && { x: given(x), y: given(y) },
    order: given(order),
    cofactor: given(cofactor),
  })
}

/** A button that defines the curves in `text()`, with the reason beneath it if that fails. */
function Adder({ label, source, text }: { label: string; source: string; text(): string }) {
  const isBusy = useSignal(false)
  const problem = useSignal<string | undefined>(undefined)
  async function add() {
    isBusy.value = true
    const { value, place, problem: refusal } = await askOnce('curvesIn', text())
    const isNoJson = place !== undefined || value?.records.length === 0
    problem.value = isNoJson ? 'A curve is written in JSON, which starts with { or [.' : refusal
    if (value && !isNoJson) addCurves(value, source)
    isBusy.value = false
  }
  return (
    <>
      <div>
        <Button onClick={add} resting={isBusy.value}>
          {label}
        </Button>
      </div>
      <p class="problem" role="alert">
        {problem.value}
      </p>
    </>
  )
}

const Fields = () => (
  <div class="stack">
    <h2>Define a curve</h2>
    <div class="controls">
      <TextField label="Name" look="number" setting={name} />
      <SelectField label="Form" setting={form} options={forms} />
    </div>
    <div class="controls">
      {form.value === 'binary' ? (
        <TextField label="Polynomial’s exponents" look="number" setting={polynomial} />
      ) : (
        <TextField label="Prime p" look="number" setting={p} />
      )}
      <TextField label="a" look="number" setting={a} />
      <TextField label={form.value === 'edwards' ? 'd' : 'b'} look="number" setting={b} />
    </div>
    <details>
      <summary>Generator and order</summary>
      <div class="controls">
        <TextField label="Generator’s x" look="number" setting={x} />
        <TextField label="Generator’s y" look="number" setting={y} />
        <TextField label="Order" look="number" setting={order} />
        <TextField label="Cofactor" look="number" setting={cofactor} />
      </div>
    </details>
    <Hint>
      Numbers are decimal, or hex after 0x. In a field of fewer than 2<sup>20</sup> elements the lab
      counts the points and finds a generator.
    </Hint>
    <Adder label="Add this curve" source="the fields" text={typedRecord} />
  </div>
)

const FromJson = () => (
  <div class="stack">
    <div class="bar">
      <h2>Or bring one</h2>
      <FileButton open={openChosenFiles}>Open a file</FileButton>
    </div>
    <textarea
      class="json"
      aria-label="A curve in JSON"
      rows={7}
      spellcheck={false}
      placeholder='{ "name": "small", "form": "weierstrass", "p": 1009, "a": -3, "b": 23 }'
      value={pasted.value}
      onInput={({ currentTarget }) => {
        pasted.value = currentTarget.value
      }}
    />
    <Hint>
      Paste or drop a record like this one, a record of std-curves, or a whole file of them.
    </Hint>
    <Adder label="Add the pasted curves" source="the pasted text" text={() => pasted.value} />
  </div>
)

export const DefineCurve = () => (
  <section class="card" aria-label="Define a curve">
    <div class="card-section pair">
      <Fields />
      <FromJson />
    </div>
  </section>
)
