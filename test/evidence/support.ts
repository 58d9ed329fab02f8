import fc from 'fast-check'
import { runsOf } from '../support/sweeps.js'

/**
 * Checks a property on `runs` inputs, the same ones every time, and on fewer outside CI. Where
 * CURVEWATT_PROPERTY_SCALE is set, it multiplies the full number. CURVEWATT_PROPERTY_SEED picks others.
 */
export function holds(runs, property) {
  const seed = Number(process.env.CURVEWATT_PROPERTY_SEED ?? 1)
  // A part of a short run might hold no valid input.
  const isWhole = process.env.CURVEWATT_PROPERTY_SCALE || runs < 100
  const numRuns = isWhole ? Math.ceil(runs * scale) : runsOf(runs)
  fc.assert(property, { seed, numRuns, includeErrorInReport: true })
}

const scale = Number(process.env.CURVEWATT_PROPERTY_SCALE ?? 1)
if (!(scale >= 1)) throw new Error('CURVEWATT_PROPERTY_SCALE must be a number, 1 or more')

export const timeout = 120_000 * scale

/** The result, or undefined if it is refused with one of our errors. Any other error escapes. */
export function unlessRefused(action) {
  try {
    return action()
  } catch (error) {
    // Node's and the libraries' codes are in capitals, a DOMException's is a number, a trap has none.
    const isOurs = error instanceof Error && /^[a-z][a-z\d-]*$/.test(error.code ?? '')
    if (isOurs && error.code !== 'internal') return undefined
    throw error
  }
}

/** What an oracle gives, or undefined if it throws. */
export function oracleSays(action) {
  try {
    return action()
  } catch {
    return undefined
  }
}

/** One of the originals after up to three edits, each of which cuts, repeats or puts in a piece. */
export function edited(originals, pieces) {
  const edit = fc.record({
    at: fc.noBias(fc.nat(1_000_000)),
    removed: fc.oneof(fc.nat(2), fc.nat(60), fc.constant(undefined)),
    piece: fc.option(pieces, { nil: undefined }),
  })
  return fc.tuple(fc.constantFrom(...originals), fc.array(edit, { maxLength: 3 })).map(applyEdits)
}

function applyEdits([original, edits]) {
  const join = (...parts) => (typeof original === 'string' ? parts.join('') : Buffer.concat(parts))
  return edits.reduce((data, { at, removed, piece }) => {
    const start = at % (data.length + 1)
    const inserted = piece ?? data.slice(Math.max(0, start - (at % 90)), start)
    // With no count the piece overwrites, which keeps every length field true.
    return join(data.slice(0, start), inserted, data.slice(start + (removed ?? inserted.length)))
  }, original)
}

export const edgeBytes = fc.oneof(
  fc
    .constantFrom(0, 1, 2, 3, 4, 6, 0x30, 0x7f, 0x80, 0x81, 0x84, 0xa0, 0xff)
    .map((b) => Buffer.of(b)),
  fc.uint8Array({ maxLength: 6 }),
)

/** Each leaf or branch of a JSON value may be replaced by one of `values`, or dropped. */
export function withValuesReplaced(originals, values) {
  const pathsOf = (value, path = []) =>
    Object.entries(value && typeof value === 'object' ? value : {}).flatMap(([key, item]) => [
      [...path, key],
      ...pathsOf(item, [...path, key]),
    ])
  const change = fc.tuple(fc.noBias(fc.nat(1_000_000)), fc.option(values, { nil: undefined }))
  const changes = fc.array(change, { minLength: 1, maxLength: 3 })
  return fc.tuple(fc.constantFrom(...originals), changes).map(([original, list]) => {
    const copy = structuredClone(original)
    for (const [index, value] of list) {
      const paths = pathsOf(copy)
      const path = paths[index % paths.length]
      path.slice(0, -1).reduce((item, key) => item[key], copy)[path.at(-1)] = structuredClone(value)
    }
    return copy
  })
}
