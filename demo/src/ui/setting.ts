import { computed } from '@preact/signals'

/** What a control reads and writes: a signal, a key of the address, or a note on a result. */
export interface Setting<Value> {
  value: Value
}

function accessor<Value>(read: () => Value, write: (value: Value) => void): Setting<Value> {
  return {
    get value() {
      return read()
    },
    set value(next) {
      write(next)
    },
  }
}

/** A setting that is kept elsewhere. Its readers hear of a change only when `read` gives one. */
export function setting<Value>(read: () => Value, write: (value: Value) => void): Setting<Value> {
  const current = computed(read)
  return accessor(() => current.value, write)
}

/** A setting for one drawing of a component, which makes another when the value changes. */
export const settingOf = <Value>(value: Value, write: (value: Value) => void) =>
  accessor(() => value, write)
