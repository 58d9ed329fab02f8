/** Picks any workloads by hand. */

import { computed, signal } from '@preact/signals'
import {
  describeWorkload,
  type ListedWorkload,
  listSchemes,
  selectWorkloads,
} from 'curvewatt/workloads'
import { useState } from 'preact/hooks'
import { linksFollowed } from '../selection.js'
import { attempt } from '../ui/attempt.js'
import { TextField } from '../ui/fields.js'
import { counted } from '../ui/format.js'
import { Button, Hint } from '../ui/parts.js'
import { workloads } from '../workloads/catalog.js'
import { picked, pickedWorkloads } from '../workloads/presets.js'

const mostListed = 60
const mostNamed = 24

const search = signal('')
const chosen = computed(pickedWorkloads)

const schemeKinds = new Map(listSchemes().map(({ name, kind }) => [name, kind]))

/** What people call a kind of workload, where its id and its description do not say it. */
function kindOf({ id, family }: ListedWorkload): string {
  const { scheme, job, isBroken } = describeWorkload(id)
  const kind = schemeKinds.get(scheme)
  if (kind === 'hybrid') return `${family} post-quantum pq ml-kem hybrid`
  if (kind === 'ml-kem' || isBroken) return `${family} post-quantum pq`
  return /^(derive|keygen|exchange)/.test(job) ? `${family} ecdh diffie-hellman` : family
}

/** Each word is looked for in a workload's text, and also read as a pattern of the command line. */
const matches = computed(() => {
  const tests = (search.value.toLowerCase().match(/\S+/g) ?? []).map((word) => {
    const byPattern = new Set(attempt(() => selectWorkloads([word], workloads)).value)
    return (workload: ListedWorkload) =>
      byPattern.has(workload) ||
      `${workload.id} ${workload.description} ${kindOf(workload)}`.toLowerCase().includes(word)
  })
  return workloads.filter((workload) => tests.every((test) => test(workload)))
})

function pick(ids: readonly string[]): void {
  picked.value = [...new Set(ids)].join(',')
}

const toggle = (id: string, on: boolean) =>
  pick(on ? [...chosen.value.ids, id] : chosen.value.ids.filter((other) => other !== id))

/** The whole list is one stop for Tab, and the arrow keys move within it. */
function Checklist({ listed }: { listed: readonly ListedWorkload[] }) {
  const [visited, setVisited] = useState('')
  const stop = listed.find(({ id }) => id === visited) ?? listed[0]
  function move(event: KeyboardEvent, from: number): void {
    const moves = { ArrowDown: from + 1, ArrowUp: from - 1, Home: 0, End: listed.length - 1 }
    const to = moves[event.key as keyof typeof moves]
    if (to === undefined) return
    event.preventDefault()
    ;(event.target as Element).closest('ul')?.querySelectorAll('input')[to]?.focus()
  }
  return (
    <ul class="picks" aria-label="Workloads. The arrow keys move through them.">
      {listed.map(({ id, description }, index) => (
        <li key={id}>
          <label>
            <input
              type="checkbox"
              value={id}
              checked={chosen.value.ids.includes(id)}
              tabindex={id === stop?.id ? 0 : -1}
              onFocus={() => setVisited(id)}
              onKeyDown={(event) => move(event, index)}
              onChange={({ currentTarget }) => toggle(id, currentTarget.checked)}
            />
            <span class="id">{id}</span>
            <span class="hint">{description}</span>
          </label>
        </li>
      ))}
    </ul>
  )
}

/** Those that are picked come first. A tick does not sort again, or rows would move under a finger. */
const listing = computed(() => {
  void linksFollowed.value
  const leading = new Set(chosen.peek().ids)
  return matches.value
    .toSorted((a, b) => Number(leading.has(b.id)) - Number(leading.has(a.id)))
    .slice(0, mostListed)
})

export function Picker() {
  const { ids, unknown } = chosen.value
  const [found, listed] = [matches.value, listing.value]
  const more = ids.length > mostNamed ? ` and ${ids.length - mostNamed} more` : ''
  return (
    <div class="card card-section stack">
      <div class="controls">
        <TextField label="Search workloads" setting={search} placeholder="ecdh, or P-256/*" />
        <Button onClick={() => pick([...ids, ...listed.map(({ id }) => id)])}>
          Pick all listed
        </Button>
        <Button onClick={() => pick([])}>Clear</Button>
        <p class="hint" role="status">
          {counted(found.length, 'workload')} found
          {found.length > mostListed && `, of which ${mostListed} are listed`}.
        </p>
      </div>
      <Checklist listed={listed} />
      <Hint>
        {ids.length > 0 ? 'Picked: ' : 'Nothing is picked.'}
        <span class="id">{ids.slice(0, mostNamed).join(', ')}</span>
        {more}
        {unknown.length > 0 && (
          <span class="problem">No workload matches {unknown.join(', ')}.</span>
        )}
      </Hint>
    </div>
  )
}
