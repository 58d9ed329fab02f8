/** One field serves both the result on screen and the runs to come. */

import { batch } from '@preact/signals'
import type { Run } from '../list/run.js'
import type { Quantity } from '../ui/quantity.js'
import { type Setting, settingOf } from '../ui/setting.js'

/** A result's own note. If this device made the result, what is typed holds for new runs too. */
export const sharedWithNewRuns = (run: Run, own: Setting<string>, forNew: Setting<string>) =>
  settingOf(own.value, (typed) =>
    batch(() => {
      own.value = typed
      if (!run.content.peek().file) forNew.value = typed
    }),
  )

/** The same for a number. One that was refused for new runs is shown until it is put right. */
export function alsoForNewRuns(run: Run, own: Quantity, forNew: Quantity): Quantity {
  const shared = sharedWithNewRuns(run, own.text, forNew.text)
  const correct = (typed: string) =>
    batch(() => {
      forNew.text.value = typed
      shared.value = typed
    })
  return own.keptIn(forNew.refusal ? settingOf(forNew.text.value, correct) : shared)
}
