import { computed } from '@preact/signals'

/** What a control reads and writes: a signal, a key of the address, or a note on a result. */
export interface Setting<Value> {
  value: Value
}

/** A setting that is kept elsewhere. Its readers hear of a change only when `read` gives one. */
export function setting<Value>(read: () => Value, write: (value: Value) => void): Setting<Value> {
  const current = computed(read)
  return {
    get value() {
      return current.value
    },
    set value(next) {
      write(next)
    },
  }
}
