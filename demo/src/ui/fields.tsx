/** Labelled controls, each bound to a setting in both directions. */

import type { ComponentChildren } from 'preact'
import { useId } from 'preact/hooks'
import type { Parent } from './parts.js'
import type { Quantity } from './quantity.js'
import { asTyped, type Setting } from './setting.js'

/** Values with their labels. */
export type Options<Label = string> = readonly (readonly [value: string, label: Label])[]

export const named = (names: readonly string[]): Options => names.map((name) => [name, name])

interface FieldProps {
  readonly label: string
  readonly setting: Setting<string>
  /** A class for the whole field. */
  readonly look?: string
}

const writeTo = (setting: Setting<string>) => (event: { currentTarget: { value: string } }) => {
  setting.value = event.currentTarget.value
}

/** Shows the first option while the setting names none. */
export function SelectField({ label, setting, look, options }: FieldProps & { options: Options }) {
  const id = useId()
  const [shown] = options.find(([value]) => value === asTyped(setting)) ?? options[0] ?? []
  return (
    <div class={`field ${look ?? ''}`}>
      <label for={id}>{label}</label>
      <select id={id} value={shown} onChange={writeTo(setting)}>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  )
}

interface TextProps extends FieldProps {
  readonly placeholder?: string
  readonly problem?: string
  readonly keyboard?: 'numeric' | 'decimal' | 'text'
}

export function TextField({ label, setting, look, placeholder, problem, keyboard }: TextProps) {
  const id = useId()
  return (
    <div class={`field ${look ?? ''}`}>
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        inputMode={keyboard}
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        placeholder={placeholder}
        value={asTyped(setting)}
        onInput={writeTo(setting)}
        aria-invalid={problem !== undefined}
        aria-describedby={problem && `${id}-problem`}
      />
      {problem && (
        <span class="problem" role="alert" id={`${id}-problem`}>
          {problem}
        </span>
      )}
    </div>
  )
}

interface NumberProps {
  readonly quantity: Quantity
  readonly placeholder: string
  /** Why a number that is in range was not used. */
  readonly problem?: string
}

/**
 * The one field for numbers. Empty means the default, which `placeholder` shows. It is a text input,
 * because a number input hides from the page what it cannot read.
 */
export function NumberField({ quantity, placeholder, problem }: NumberProps) {
  const { min, whole } = quantity.range()
  return (
    <TextField
      look="number"
      label={quantity.label}
      setting={quantity.text}
      placeholder={placeholder}
      problem={quantity.refusal ?? problem}
      // A phone's keypads have no minus sign.
      keyboard={min < 0 ? 'text' : whole ? 'numeric' : 'decimal'}
    />
  )
}

interface RadioProps extends FieldProps {
  readonly look: 'cards' | 'segments'
  readonly options: Options<ComponentChildren>
}

export function RadioGroup({ label, setting, look, options }: RadioProps) {
  const name = useId()
  return (
    <fieldset class={look}>
      <legend class="unseen">{label}</legend>
      {options.map(([value, content]) => (
        <label key={value}>
          <input
            type="radio"
            name={name}
            value={value}
            checked={asTyped(setting) === value}
            onChange={writeTo(setting)}
          />
          {content}
        </label>
      ))}
    </fieldset>
  )
}

export const FileButton = ({ open, children }: Parent & { open: (files: File[]) => unknown }) => (
  <label class="button">
    <input
      type="file"
      class="unseen"
      multiple
      onChange={({ currentTarget: input }) => {
        open([...(input.files ?? [])])
        // So that the same file can be chosen again.
        input.value = ''
      }}
    />
    {children}
  </label>
)
