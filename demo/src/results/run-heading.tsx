/** Says which result is on screen and whose it is, and offers the others. */

import type { Entry } from '../list/entry.js'
import type { Run } from '../list/run.js'
import { SelectField } from '../ui/fields.js'
import { Hint } from '../ui/parts.js'
import { settingOf } from '../ui/setting.js'
import { describeOrigin, describeRun } from './describe.js'

export function Chooser({ shown, among }: { shown: Entry; among: readonly Entry[] }) {
  if (among.length < 2) return null
  const chosen = settingOf(shown.id, (id) => {
    among.find((entry) => entry.id === id)?.choose()
  })
  const options = among.map(({ id, name }) => [id, name] as const)
  return <SelectField label="Result" look="inline" setting={chosen} options={options} />
}

export const RunDescription = ({ run }: { run: Run }) => (
  <>
    <Hint>{describeRun(run.figures.value)}</Hint>
    <Hint>{describeOrigin(run)}</Hint>
  </>
)
