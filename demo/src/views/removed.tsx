/** Results that were removed. They stay in storage, and can be put back, until they are deleted. */

import { useState } from 'preact/hooks'
import { Entry, removedEntries } from '../list/entry.js'
import { dismissTopic, say, showError } from '../notices.js'
import { counted, formatDate } from '../ui/format.js'
import { Button, Hint } from '../ui/parts.js'

const removalOf = ({ id }: Entry) => `removal of ${id}`

function restore(entry: Entry): Promise<void> {
  dismissTopic(removalOf(entry))
  return entry.setRemoved(false)
}

/** `consequence` is a sentence on what else the removal changes. */
export async function remove(entry: Entry, consequence = ''): Promise<void> {
  await entry.setRemoved(true)
  say({
    text: `Removed ${entry.name}. ${consequence}`.trim(),
    topic: removalOf(entry),
    passing: true,
    action: { label: 'Undo', run: () => restore(entry) },
  })
}

/** `onLeave` takes the focus from a button that is about to go. */
export function RemovedEntries({ onLeave }: { onLeave: () => void }) {
  // Only those that the question named are deleted, whatever another tab removes meanwhile.
  const [asked, setAsked] = useState<readonly Entry[]>([])
  const removed = removedEntries.value
  const doomed = asked.filter((entry) => removed.includes(entry))
  if (removed.length === 0) return null
  function deleteDoomed(): void {
    onLeave()
    for (const entry of doomed) dismissTopic(removalOf(entry))
    Entry.erase(doomed).catch(showError)
  }
  return (
    <details class="card fold">
      <summary>Removed: {counted(removed.length, 'result')}</summary>
      <ul class="entries">
        {removed.map((entry) => (
          <li key={entry.id} class="card-section bar">
            <div>
              <strong>{entry.name}</strong>
              <Hint>Removed on {formatDate(entry.removedAt)}</Hint>
            </div>
            <Button
              look="small"
              label={`Restore ${entry.name}`}
              onClick={() => restore(entry).then(onLeave)}
              once
            >
              Restore
            </Button>
          </li>
        ))}
      </ul>
      <div class="card-section actions">
        <Button look="small" onClick={() => setAsked(doomed.length > 0 ? [] : removed)} once>
          {doomed.length > 0 ? 'Keep them' : 'Delete them for good…'}
        </Button>
        <p role="status" class="hint">
          {doomed.length > 0
            ? 'Deleting cannot be undone.'
            : 'Until then they take room in this browser.'}
        </p>
        {doomed.length > 0 && (
          <Button look="small" onClick={deleteDoomed} once>
            Delete {counted(doomed.length, 'result')}
          </Button>
        )}
      </div>
    </details>
  )
}
