import { batch } from '@preact/signals'
import type { Run } from '../list/run.js'
import type { Quantity } from '../ui/quantity.js'
import type { Setting } from '../ui/setting.js'

/** A result's own note. If this device made the result, what is typed holds for new runs too. */
export const sharedWithNewRuns = (run: Run, own: Setting<string>, forNew: Setting<string>) => ({
  get value() {
    return own.value
  },
  set value(typed) {
    batch(() => {
      own.value = typed
      if (!run.content.peek().file) forNew.value = typed
    })
  },
})

export const alsoForNewRuns = (run: Run, own: Quantity, forNew: Quantity): Quantity =>
  own.keptIn(sharedWithNewRuns(run, own.text, forNew.text))
