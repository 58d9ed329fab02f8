import { findKemName } from '../../catalog/kems.js'
import { findCurveName } from '../../catalog/names.js'
import { codedError } from '../../errors.js'
import { findCurve } from '../lab/curves/built-in.js'
import { builtInLibrary, parseVariantId, refusal, TWO_LANES } from '../lab/matrix.js'
import { defaultRunOf } from './default-run.js'
import { families } from './families.js'
import { onTwoLanes } from './lab.js'
import type { ListedWorkload, Workload, WorkloadEntry, WorkloadFamily } from './types.js'

export const isAvailable = (entry: WorkloadEntry): boolean => entry.isAvailable?.() ?? true

/** Every workload, whether or not this platform can run it. */
export function knownWorkloads(moreFamilies: readonly WorkloadFamily[] = []): ListedWorkload[] {
  return [...families, ...moreFamilies].flatMap((family) =>
    family.entries().map((entry) => ({ ...entry, family: family.name })),
  )
}

/** Every workload that can run here, with those of any families of your own. Loads no WebAssembly. */
export function listWorkloads(moreFamilies: readonly WorkloadFamily[] = []): ListedWorkload[] {
  return knownWorkloads(moreFamilies).filter(isAvailable)
}

/**
 * The workloads that the patterns name, each once, in the patterns' order. A pattern is an id, its
 * first segments (`P-256`, `p503/alice`), or either with `*` for any text. Letter case is ignored
 * and a curve or a KEM may go by any of its aliases. No patterns means the default run. A pattern
 * that ends in `/2-lanes` names the lab's workloads on two lanes, which no other pattern does.
 *
 * Those that this platform lacks are left out, unless a pattern names no others: loading them then
 * says what is missing.
 */
export function selectWorkloads(
  patterns: readonly string[],
  listed: readonly ListedWorkload[] = knownWorkloads(),
): ListedWorkload[] {
  if (patterns.length === 0) return defaultRunOf(listed).filter(isAvailable)
  const selected = patterns.flatMap((pattern) => {
    const found = matches(pattern, listed)
    return found.some(isAvailable) ? found.filter(isAvailable) : found
  })
  return [...new Map(selected.map((entry) => [entry.id, entry])).values()]
}

const PAIRED = new RegExp(`/${TWO_LANES}$`, 'i')

/** The workload with exactly this id, even one on two lanes, which no list holds. */
export function findWorkload<Entry extends WorkloadEntry>(
  id: string,
  listed: readonly Entry[],
): Entry | undefined {
  const withId = (wanted: string) => listed.find((entry) => entry.id === wanted)
  const onOneLane = withId(id.replace(PAIRED, ''))
  return withId(id) ?? (onOneLane && onTwoLanes(onOneLane))
}

/** Loads and checks the workloads. The result is keyed by id, as `measure` takes it. */
export async function loadWorkloads(
  entries: readonly WorkloadEntry[],
): Promise<Record<string, Workload>> {
  const loaded: [string, Workload][] = []
  for (const entry of entries) loaded.push([entry.id, await entry.load()])
  return Object.fromEntries(loaded)
}

function matches(pattern: string, listed: readonly ListedWorkload[]): ListedWorkload[] {
  const [first = '', ...rest] = pattern.trim().replace(/\/$/, '').split('/')
  // A defined curve's name goes before a built-in curve's alias.
  const start = listed.find(({ id }) => id.toLowerCase().startsWith(`${first.toLowerCase()}/`))
  const known = findCurveName(first) ?? findKemName(first) ?? findCurve(first)
  const curve = start?.id.slice(0, first.length) ?? known?.name ?? first
  const wanted = [curve, ...rest].join('/')
  const near = matchesOnOneLane(wanted.replace(PAIRED, '').toLowerCase(), listed)
  const found = PAIRED.test(wanted) ? near.flatMap((entry) => onTwoLanes(entry) ?? []) : near
  if (found.length > 0) return found
  const reason =
    near.length > 0
      ? "Only the lab's workloads over a prime field run on two lanes."
      : (whyNoVariant(wanted) ?? hint(curve, listed))
  throw codedError(
    'unknown-workload',
    `No workload matches ${JSON.stringify(pattern)}. ${reason}`,
    RangeError,
  )
}

function matchesOnOneLane(wanted: string, listed: readonly ListedWorkload[]): ListedWorkload[] {
  const exact = listed.filter(({ id }) => id.toLowerCase() === wanted)
  if (exact.length > 0) return exact
  const pieces = `${wanted}/*`.split('*')
  return listed.filter(({ id }) => holdsInOrder(`${id.toLowerCase()}/`, pieces))
}

/** Whether `text` starts with the first piece and has the others after it, in order. */
function holdsInOrder(text: string, [first = '', ...others]: readonly string[]): boolean {
  if (!text.startsWith(first)) return false
  let position = first.length
  for (const piece of others) {
    const found = text.indexOf(piece, position)
    if (found < 0) return false
    position = found + piece.length
  }
  return true
}

/** If the id names four parts of the lab that do not go together, the reason. */
function whyNoVariant(id: string): string | undefined {
  try {
    return refusal(parseVariantId(id, builtInLibrary))
  } catch {
    return undefined // it is no id of a variant
  }
}

function hint(curve: string, listed: readonly ListedWorkload[]): string {
  const onCurve = listed.filter(({ id }) => id.toLowerCase().startsWith(`${curve.toLowerCase()}/`))
  if (onCurve.length === 0) {
    const starts = new Set(listed.map(({ id }) => id.split('/')[0]))
    return `An id starts with one of ${[...starts].join(', ')}.`
  }
  const examples = onCurve.slice(0, 3).map(({ id }) => id)
  return `There are ${onCurve.length} that start with ${curve}, such as ${examples.join(', ')}.`
}
