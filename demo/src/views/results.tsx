/** The list of everything that was measured or opened. */

import { useRef } from 'preact/hooks'
import { describeSource } from '../energy/source.js'
import { describeTotals } from '../energy/trace-totals.js'
import { openFiles } from '../files.js'
import { type Entry, entries } from '../list/entry.js'
import { Run, sideBySide } from '../list/run.js'
import { runsMeteredBy, show } from '../list/shown.js'
import type { TraceFile } from '../list/trace-file.js'
import { dismissAll, say, showError } from '../notices.js'
import { letterOf } from '../pictures/runs.js'
import { describeOrigin, describeRun } from '../results/describe.js'
import { download } from '../results/downloads.js'
import { SideBySide } from '../results/side-by-side.js'
import { seriesTones } from '../ui/chart-style.js'
import { FileButton, TextField } from '../ui/fields.js'
import { counted } from '../ui/format.js'
import { Badge, Button, Hint, Intro } from '../ui/parts.js'

function kindOf(entry: Entry): string {
  if (!(entry instanceof Run)) return 'Trace'
  const { paper, report } = entry.content.value
  return paper ? 'Paper' : report.basis === 'battery' ? 'Drain test' : 'Comparison'
}

function RunFacts({ run }: { run: Run }) {
  const report = run.report.value
  const trace = run.joined.value?.trace
  return (
    <>
      <Hint>
        {describeRun(report)} · {counted(report.results.length, 'workload')}
      </Hint>
      <Hint>
        {describeSource(report)}
        {trace && `, from ${trace.name}`} · {describeOrigin(run)}
      </Hint>
    </>
  )
}

function TraceFacts({ trace }: { trace: TraceFile }) {
  const { value, problem } = trace.reading.value
  const names = runsMeteredBy(trace).map(({ name }) => name)
  return (
    <>
      <Hint>{value ? `${value.format} · ${describeTotals(value).join(' · ')}` : problem}</Hint>
      <Hint>{names.length > 0 ? `Joined to ${names.join(' and ')}` : 'Joined to no result'}</Hint>
    </>
  )
}

function BesideBox({ run }: { run: Run }) {
  const place = sideBySide.value.indexOf(run)
  function change({ currentTarget: box }: { currentTarget: HTMLInputElement }): void {
    if (box.checked && sideBySide.value.length >= seriesTones.length) {
      box.checked = false
      showError(`At most ${seriesTones.length} results can be side by side.`)
    } else run.setBeside(box.checked)
  }
  return (
    <label class="button small tick">
      <input
        type="checkbox"
        aria-label={`Side by side: ${run.name}`}
        checked={place >= 0}
        onChange={change}
      />
      Side by side{place >= 0 && `: ${letterOf(place)}`}
    </label>
  )
}

function EntryRow({ entry, remove }: { entry: Entry; remove: () => void }) {
  const { name, whyUnstored } = entry
  return (
    <li class="card-section entry">
      <div class="entry-name">
        <TextField label="Name" look="bare" setting={entry.typedName} placeholder="Unnamed" />
        <span class="marks">
          <Badge tone="plain">{kindOf(entry)}</Badge>
          {entry instanceof Run && entry.content.value.file && <Badge tone="cool">Saved run</Badge>}
          {whyUnstored.value && <Badge tone="caution">Not stored</Badge>}
        </span>
      </div>
      <div class="entry-facts">
        {entry instanceof Run ? (
          <RunFacts run={entry} />
        ) : (
          <TraceFacts trace={entry as TraceFile} />
        )}
      </div>
      <div class="downloads">
        {entry instanceof Run && <BesideBox run={entry} />}
        <Button look="small" label={`Show ${name}`} onClick={() => show(entry)}>
          Show
        </Button>
        <Button
          look="small"
          label={`Download ${name}`}
          onClick={() => download(entry).catch(showError)}
        >
          Download
        </Button>
        <Button look="small" label={`Remove ${name}`} onClick={remove}>
          Remove
        </Button>
      </div>
    </li>
  )
}

function EntryList() {
  const list = useRef<HTMLElement>(null)
  async function remove(entry: Entry): Promise<void> {
    // Its button is about to go, and the focus would fall to the top of the page.
    list.current?.focus({ preventScroll: true })
    await entry.remove()
    dismissAll()
    say({ text: `Removed ${entry.name}.`, undo: () => entry.add() })
  }
  return (
    <section aria-label="All results" tabindex={-1} ref={list}>
      {entries.value.length > 0 ? (
        <ul class="card entries">
          {entries.value.map((entry) => (
            <EntryRow key={entry.id} entry={entry} remove={() => remove(entry)} />
          ))}
        </ul>
      ) : (
        <div class="waiting">
          <p>Nothing has been measured or opened yet.</p>
          <Hint>Run a comparison, or drop reports and power traces anywhere on this page.</Hint>
        </div>
      )}
    </section>
  )
}

export const ResultsView = () => (
  <div class="stack">
    <Intro title="Your results">
      Every run and every opened file stays here, in this browser, until you remove it. Tick two or
      more to set them side by side.
    </Intro>
    <div class="actions">
      <FileButton open={openFiles}>Open reports or traces</FileButton>
    </div>
    <EntryList />
    {sideBySide.value.length > 1 && <SideBySide runs={sideBySide.value} />}
  </div>
)
