/** The list of everything that was measured or opened. */

import { useLayoutEffect, useRef } from 'preact/hooks'
import { describeJoules } from '../energy/source.js'
import { describeTotals } from '../energy/trace-totals.js'
import { openFiles } from '../files.js'
import { mostTicked, tickedLineup, tickedRuns } from '../list/beside.js'
import { type Entry, entries, moment } from '../list/entry.js'
import { Run } from '../list/run.js'
import { download } from '../list/saved-file.js'
import { reveal, runsMeteredBy, show } from '../list/shown.js'
import { TraceFile } from '../list/trace-file.js'
import { dismissTopic, refuse, say, showError } from '../notices.js'
import { letterOf } from '../pictures/runs.js'
import { describeOrigin, describeRun } from '../results/describe.js'
import { SideBySide } from '../results/side-by-side.js'
import { FileButton, TextField } from '../ui/fields.js'
import { counted } from '../ui/format.js'
import { Badge, Button, Hint, Intro } from '../ui/parts.js'
import { RemovedEntries, remove } from './removed.js'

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
        Joules: {describeJoules(run)}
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

/** The box that was last ticked, and where it was on the screen then. */
let lastTick: { readonly box: HTMLElement; readonly top: number } | undefined

function BesideBox({ run }: { run: Run }) {
  const place = tickedRuns.value.indexOf(run)
  function change({ currentTarget: box }: { currentTarget: HTMLInputElement }): void {
    if (box.checked && tickedRuns.value.length >= mostTicked) {
      box.checked = false
      refuse(`At most ${mostTicked} results can be side by side.`)
      return
    }
    lastTick = { box, top: box.getBoundingClientRect().top }
    run.besideSince.value = box.checked ? String(moment()) : ''
  }
  return (
    <label class="button small tick">
      <input
        type="checkbox"
        aria-label={`Side by side: ${run.name}`}
        checked={
          run.besideSince.pending === undefined ? place >= 0 : run.besideSince.pending !== ''
        }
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
          {whyUnstored && <Badge tone="caution">Not stored</Badge>}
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
        <Button look="small" label={`Remove ${name}`} onClick={remove} once>
          Remove
        </Button>
      </div>
    </li>
  )
}

function consequenceOfRemoving(entry: Entry): string {
  const names = entry instanceof TraceFile ? runsMeteredBy(entry).map(({ name }) => name) : []
  return names.length > 0 ? `It no longer gives joules to ${names.join(' and ')}.` : ''
}

const besideTopic = 'side by side'

/** It stands above the list. The ticked box stays under the pointer, and a notice leads to the card. */
function TickedResults({ onClose }: { onClose: () => void }) {
  const card = useRef<HTMLElement>(null)
  const [lineup, ticked] = [tickedLineup(), tickedRuns.value.map(({ id }) => id).join()]
  useLayoutEffect(() => {
    const [tick, shown] = [lastTick, card.current]
    lastTick = undefined
    if (tick?.box.isConnected) scrollBy(0, tick.box.getBoundingClientRect().top - tick.top)
    if (tick && lineup && shown) {
      const text = `${lineup.runs.length} results are side by side, above the list.`
      say({
        text,
        topic: besideTopic,
        passing: true,
        action: { label: 'See them', run: () => reveal(shown) },
      })
    }
    return () => dismissTopic(besideTopic)
  }, [ticked])
  return lineup ? <SideBySide lineup={lineup} onClose={onClose} card={card} /> : null
}

export function ResultsView() {
  const list = useRef<HTMLElement>(null)
  // When a button goes, its focus would fall to the top of the page.
  const focusList = () => list.current?.focus({ preventScroll: true })
  function removeRow(entry: Entry): void {
    focusList()
    void remove(entry, consequenceOfRemoving(entry))
  }
  return (
    <div class="stack">
      <Intro title="Your results">
        Every run and every opened file stays here, in this browser, until you remove it. Tick two
        or more to set them side by side.
      </Intro>
      <div class="actions">
        <FileButton open={openFiles}>Open reports or traces</FileButton>
      </div>
      <TickedResults onClose={focusList} />
      <section aria-label="All results" tabindex={-1} ref={list}>
        {entries.value.length > 0 ? (
          <ul class="card entries">
            {entries.value.map((entry) => (
              <EntryRow key={entry.id} entry={entry} remove={() => removeRow(entry)} />
            ))}
          </ul>
        ) : (
          <div class="waiting">
            <p>Nothing has been measured or opened yet.</p>
            <Hint>Run a comparison, or drop reports and power traces anywhere on this page.</Hint>
          </div>
        )}
      </section>
      <RemovedEntries onLeave={focusList} />
    </div>
  )
}
