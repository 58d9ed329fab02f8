import { computed } from '@preact/signals'

/** What a control reads and writes: a signal, a key of the address, or a note on a result. */
export interface Setting<Value> {
  value: Value
  /** What was written and is not yet `value`, where keeping it takes time. */
  readonly pending?: Value
}

/** What a setting's own control shows, so that typing never waits. */
export const asTyped = <Value>({ pending, value }: Setting<Value>) => pending ?? value

/** A setting that is kept elsewhere. Its readers hear of a change only when `read` gives one. */
export function setting<Value>(
  read: () => Value,
  write: (value: Value) => void,
  readPending: () => Value | undefined = () => undefined,
): Setting<Value> {
  const [current, pending] = [computed(read), computed(readPending)]
  return {
    get value() {
      return current.value
    },
    set value(next) {
      write(next)
    },
    get pending() {
      return pending.value
    },
  }
}

/** A setting for one drawing of a component, which makes another when the value changes. */
export const settingOf = <Value>(value: Value, write: (value: Value) => void) =>
  setting(() => value, write)

/** The same setting, with something more to do at each change. */
export const withEffect = <Value>(inner: Setting<Value>, effect: () => void) =>
  setting(
    () => inner.value,
    (value) => {
      effect()
      inner.value = value
    },
    () => inner.pending,
  )
