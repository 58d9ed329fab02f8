/** The comparisons on offer, and the workloads of each. */

import { algorithms, curves, inversions } from 'curvewatt/lab'
import { selectWorkloads } from 'curvewatt/workloads'
import { choice, text } from '../selection.js'
import { workloads, workloadsById } from './catalog.js'
import { mlKemSteps } from './rivals.js'

const rivalries = ['P-256', 'X25519', 'P-384', 'secp256k1']
  .flatMap((curve) =>
    ['derive', 'webcrypto/derive', 'noble/derive'].map((job) => `${curve}/${job}`),
  )
  .filter((id) => workloadsById.has(id))

/** All the work of both parties. A step that both take is listed twice. */
export interface WholeExchange {
  readonly name: string
  readonly label: string
  readonly steps: readonly string[]
}

const ecdh = (name: string): WholeExchange => ({
  name,
  label: `ECDH ${name}`,
  steps: ['keygen', 'keygen', 'derive', 'derive'].map((step) => `${name}/${step}`),
})

const sidh = (name: string): WholeExchange => ({
  name,
  label: `SIDH ${name} (broken in 2022)`,
  steps: ['alice/keygen', 'bob/keygen', 'alice/derive', 'bob/derive'].map((s) => `${name}/${s}`),
})

export const wholeExchanges: readonly WholeExchange[] = [
  ecdh('P-256'),
  ecdh('P-384'),
  sidh('p503'),
  sidh('p751'),
  {
    name: 'ML-KEM-768',
    label: 'ML-KEM-768 (plain JavaScript)',
    steps: mlKemSteps.map((step) => `ML-KEM-768/noble/${step}`),
  },
]

/** The parts of a lab variant's id, or undefined for any other workload. */
export function variantParts(id: string) {
  const [curve = '', coordinates = '', algorithm = '', inversion, ...rest] = id.split('/')
  const isVariant = inversion && rest.length === 0 && algorithms.some((a) => a.name === algorithm)
  return isVariant ? { curve, coordinates, algorithm, inversion } : undefined
}

export const preset = choice('preset', ['rivals', 'post-quantum', 'grid', 'custom'])
export const gridCurve = choice('curve', ['P-256', ...curves.map(({ name }) => name)])
export const gridInversion = text('inversion', '')
/** Ids or patterns, separated by commas. */
export const picked = text('workloads', 'P-256/derive,X25519/derive,B-233/derive')

/** Those of the grid's curve. The GCDs come first: a power makes affine rows slow to measure. */
export function gridInversions(): string[] {
  const { family } = curves.find(({ name }) => name === gridCurve.get()) ?? {}
  const fitting = inversions.filter(({ families }) => family && families.includes(family))
  return fitting.map(({ name }) => name).reverse()
}

function gridWorkloads(): string[] {
  const offered = gridInversions()
  const inversion = offered.includes(gridInversion.get()) ? gridInversion.get() : offered[0]
  return [...workloadsById.keys()].filter((id) => {
    const parts = variantParts(id)
    if (parts?.curve !== gridCurve.get() || parts.inversion !== inversion) return false
    // These differ from their namesakes only in a doubling that one paper's hardware needs.
    return !parts.coordinates.endsWith('-general')
  })
}

/** The workloads that were picked by hand, and the patterns in the address that match none. */
export function pickedWorkloads(): { ids: string[]; unknown: string[] } {
  const ids = new Set<string>()
  const unknown: string[] = []
  for (const pattern of picked.get().split(',').filter(Boolean)) {
    try {
      if (workloadsById.has(pattern)) ids.add(pattern)
      else for (const { id } of selectWorkloads([pattern], workloads)) ids.add(id)
    } catch {
      unknown.push(pattern)
    }
  }
  return { ids: [...ids], unknown }
}

export function selectedWorkloads(): string[] {
  switch (preset.get()) {
    case 'rivals':
      return rivalries
    case 'post-quantum':
      return [...new Set(wholeExchanges.flatMap(({ steps }) => steps))]
    case 'grid':
      return gridWorkloads()
    case 'custom':
      return pickedWorkloads().ids
  }
}
