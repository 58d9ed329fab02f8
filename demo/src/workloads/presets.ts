/** The comparisons on offer, and the workloads of each. */

import { curves, inversions } from 'curvewatt/lab'
import { describeWorkload, selectWorkloads } from 'curvewatt/workloads'
import { choice, text } from '../selection.js'
import { workloads, workloadsById } from './catalog.js'
import { scanIds } from './stealth-scan.js'

const rivalries = ['P-256', 'X25519', 'P-384', 'secp256k1']
  .flatMap((curve) =>
    ['derive', 'webcrypto/derive', 'noble/derive'].map((job) => `${curve}/${job}`),
  )
  .filter((id) => workloadsById.has(id))

const wholeExchanges = ['X25519', 'P-256', 'ML-KEM-768', 'MLKEM768-X25519', 'p503']
  .flatMap((scheme) => [`${scheme}/exchange`, `${scheme}/webcrypto/exchange`])
  .filter((id) => workloadsById.has(id))

export const gridCurve = choice('curve', ['P-256', ...curves.map(({ name }) => name)])
export const gridInversion = choice('inversion', ['', ...inversions.map(({ name }) => name)])
/** Ids or patterns, separated by commas. */
export const picked = text('workloads', 'P-256/derive,X25519/derive,B-233/derive')

/** Those of the grid's curve. The GCDs come first: a power makes affine rows slow to measure. */
export function gridInversions(): string[] {
  const { family } = curves.find(({ name }) => name === gridCurve.value) ?? {}
  const fitting = inversions.filter(({ families }) => family && families.includes(family))
  return fitting.map(({ name }) => name).reverse()
}

function chosenInversion(): string | undefined {
  const offered = gridInversions()
  return offered.includes(gridInversion.value) ? gridInversion.value : offered[0]
}

function gridWorkloads(): string[] {
  const inversion = chosenInversion()
  return [...workloadsById.keys()].filter((id) => {
    const { scheme, variant } = describeWorkload(id)
    if (!variant || scheme !== gridCurve.value || variant.inversion !== inversion) return false
    // These differ from their namesakes only in a doubling that one paper's hardware needs.
    return !variant.coordinates.endsWith('-general')
  })
}

/** The workloads that were picked by hand, and the patterns in the address that match none. */
export function pickedWorkloads(): { ids: string[]; unknown: string[] } {
  const ids = new Set<string>()
  const unknown: string[] = []
  for (const pattern of picked.value.split(',').filter(Boolean)) {
    try {
      if (workloadsById.has(pattern)) ids.add(pattern)
      else for (const { id } of selectWorkloads([pattern], workloads)) ids.add(id)
    } catch {
      unknown.push(pattern)
    }
  }
  return { ids: [...ids], unknown }
}

interface Preset {
  readonly title: string
  readonly about: string
  /** What to call its run, where the title alone would not tell two apart. */
  runName?(): string
  workloads(): readonly string[]
}

/** Links carry these keys, so none may be renamed. */
export const presets = {
  rivals: {
    title: 'Against the others',
    about: 'This library, the browser’s own WebCrypto, and noble.',
    workloads: () => rivalries,
  },
  'post-quantum': {
    title: 'Classical against post-quantum',
    about: 'Whole exchanges: computing and sending.',
    workloads: () => wholeExchanges,
  },
  scan: {
    title: 'A stealth-address scan',
    about: 'A wallet looks for its payments, against noble.',
    workloads: () => scanIds,
  },
  grid: {
    title: 'Coordinates × algorithms',
    about: 'The textbook methods on one curve, as a heat map.',
    runName: () => `Coordinates × algorithms on ${gridCurve.value}, with ${chosenInversion()}`,
    workloads: gridWorkloads,
  },
  custom: {
    title: 'Pick by hand',
    about: 'Any curves, variants or single operations.',
    workloads: () => pickedWorkloads().ids,
  },
} satisfies Record<string, Preset>

export const preset = choice('preset', Object.keys(presets) as (keyof typeof presets)[])

export const chosenPreset = (): Preset => presets[preset.value]
