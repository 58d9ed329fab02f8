/** Labelled controls, each bound to a signal in both directions. */

import { type Child, h } from './dom.js'
import { effect, type Signal } from './signal.js'

export interface Range {
  readonly min: number
  readonly max: number
  readonly whole?: boolean
}

/** A number that may be left empty. */
export type Quantity = Signal<number | undefined> & { readonly range: Range }

export function parseQuantity(text: string, { min, max, whole }: Range): number | undefined {
  const value = text.trim() === '' ? Number.NaN : Number(text)
  return value >= min && value <= max && (!whole || Number.isInteger(value)) ? value : undefined
}

let fields = 0

export function field(label: string, control: HTMLElement, ...after: Child[]): HTMLElement {
  control.id = `field-${fields++}`
  return h('div', { class: 'field' }, h('label', { for: control.id }, label), control, after)
}

/** `options` are values with their labels. */
export function selectField(
  label: string,
  value: Signal<string>,
  options: () => readonly (readonly [string, string])[],
): HTMLElement {
  const select = h('select', { change: () => value.set(select.value) })
  effect(() => {
    select.replaceChildren(...options().map(([id, text]) => h('option', { value: id }, text)))
    select.value = value.get()
    if (select.selectedIndex < 0) select.selectedIndex = 0
  })
  return field(label, select)
}

/** Empty means the default, which `placeholder` shows. A wrong entry is flagged and not applied. */
export function numberField(
  label: string,
  value: Quantity,
  placeholder: () => string,
): HTMLElement {
  const { min, max, whole } = value.range
  const problem = h('span', { class: 'problem', role: 'alert', id: `problem-${fields}` })
  const input = h('input', {
    type: 'number',
    min,
    max,
    step: whole ? 1 : 'any',
    'aria-describedby': problem.id,
    input() {
      flag(!input.validity.valid)
      if (input.validity.valid) value.set(parseQuantity(input.value, value.range))
    },
  })
  function flag(wrong: boolean): void {
    input.setAttribute('aria-invalid', String(wrong))
    problem.textContent = wrong
      ? `Give a ${whole ? 'whole ' : ''}number from ${min} to ${max}.`
      : ''
  }
  effect(() => {
    input.placeholder = placeholder()
  })
  effect(() => {
    if (parseQuantity(input.value, value.range) === value.get()) return
    input.value = String(value.get() ?? '')
    flag(false)
  })
  return field(label, input, problem)
}

export function textInput(value: Signal<string>): HTMLInputElement {
  const input = h('input', {
    type: 'text',
    spellcheck: 'false',
    autocomplete: 'off',
    autocapitalize: 'off',
    input: () => value.set(input.value),
  })
  effect(() => {
    if (input.value !== value.get()) input.value = value.get()
  })
  return input
}

/** Radio buttons, drawn as the class `look` says. */
export function radioGroup(
  legend: string,
  look: 'cards' | 'segments',
  value: Signal<string>,
  options: readonly (readonly [string, Child])[],
): HTMLElement {
  const name = `group-${fields++}`
  const labels = options.map(([id, content]) => {
    const input = h('input', { type: 'radio', name, value: id, change: () => value.set(id) })
    effect(() => {
      input.checked = value.get() === id
    })
    return h('label', {}, input, content)
  })
  return h('fieldset', { class: look }, h('legend', { class: 'unseen' }, legend), labels)
}

/** A button that asks for a file. */
export function fileButton(label: string, open: (file: File) => void): HTMLElement {
  const input = h('input', {
    type: 'file',
    class: 'unseen',
    change() {
      const [file] = input.files ?? []
      if (file) open(file)
      // So that the same file can be chosen again.
      input.value = ''
    },
  })
  return h('label', { class: 'button' }, input, label)
}
