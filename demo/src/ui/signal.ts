/** Values that tell their readers when they change. */

export interface Signal<Value> {
  get(): Value
  set(value: Value): void
}

interface Reader {
  readonly sources: Set<Set<Reader>>
  notify(): void
}

let current: Reader | undefined

function track<Value>(reader: Reader | undefined, read: () => Value): Value {
  for (const readers of reader?.sources ?? []) readers.delete(reader as Reader)
  reader?.sources.clear()
  const outer = current
  current = reader
  try {
    return read()
  } finally {
    current = outer
  }
}

export function signal<Value>(value: Value): Signal<Value> {
  const readers = new Set<Reader>()
  return {
    get() {
      current?.sources.add(readers.add(current))
      return value
    },
    set(next) {
      if (Object.is(next, value)) return
      value = next
      for (const reader of [...readers]) reader.notify()
    },
  }
}

/** A value that follows the signals that `compute` reads. */
export function computed<Value>(compute: () => Value): () => Value {
  const reader: Reader = { sources: new Set(), notify: () => result.set(track(reader, compute)) }
  const result = signal(track(reader, compute))
  return result.get
}

/** Runs `act` now, and once after each batch of changes to the signals that it read. */
export function effect(act: () => void): void {
  let queued = false
  const reader: Reader = {
    sources: new Set(),
    notify() {
      if (queued) return
      queued = true
      queueMicrotask(() => {
        queued = false
        track(reader, act)
      })
    },
  }
  track(reader, act)
}
