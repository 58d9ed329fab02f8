/** How the steps of an exchange, and its bytes, are drawn. */

import { radioEnergy } from 'curvewatt/measure'
import type { ComponentChildren } from 'preact'
import { radio, usualMicrojoulesPerByte } from '../assumptions.js'
import { counted, formatJoules, toHex } from '../ui/format.js'
import { Badge, Hint, type Parent } from '../ui/parts.js'

/** A stretch of a message. */
export interface Part {
  readonly name: string
  /** The class that colours it. */
  readonly tone: string
  readonly length: number
}

export const Hex = ({ bytes }: { bytes: Uint8Array }) => <code class="hex">{toHex(bytes)}</code>

interface MarkedProps {
  readonly bytes: Uint8Array
  readonly parts: readonly Part[]
  /** A longer part is cut to this many bytes. */
  readonly longest?: number
}

/** A message's bytes, each part in its colour. */
export function Marked({ bytes, parts, longest = bytes.length }: MarkedProps) {
  let end = 0
  const spans = parts.map(({ tone, length }) => {
    end += length
    const shown = toHex(bytes.subarray(end - length, end).subarray(0, longest))
    return <span class={tone}>{length > longest ? `${shown}… ` : shown}</span>
  })
  return <code class="hex">{spans}</code>
}

/** The parts to scale, where `longest` bytes fill the width. A thin part has no room for a name. */
export const Gauge = ({ parts, longest }: { parts: readonly Part[]; longest: number }) => (
  <div class="gauge" aria-hidden="true">
    {parts.map(({ name, tone, length }) => (
      <span class={tone} style={{ width: `${(100 * length) / longest}%` }}>
        {length > longest / 10 && name}
      </span>
    ))}
  </div>
)

/** A size, and what the radio spends on it unless the radio's cost is refused. */
export function Cost({ bytes }: { bytes: number }) {
  const { sent = 0 } = radioEnergy({ sent: bytes }, (radio.value ?? usualMicrojoulesPerByte) / 1e6)
  return (
    <p class="cost">
      <strong>{counted(bytes, 'byte')}</strong>
      {!radio.refusal && <span class="hint">{formatJoules(sent)} to send</span>}
    </p>
  )
}

export const Labelled = ({ label, children }: Parent & { label: string }) => (
  <div class="labelled">
    <span class="stat-label">{label}</span>
    {children}
  </div>
)

interface BothProps {
  readonly verb: string
  readonly alice: ComponentChildren
  readonly bob: ComponentChildren
}

export const Both = ({ verb, alice, bob }: BothProps) => (
  <div class="pair">
    <Labelled label={`Alice ${verb}`}>{alice}</Labelled>
    <Labelled label={`Bob ${verb}`}>{bob}</Labelled>
  </div>
)

export const Step = ({
  title,
  aside,
  children,
}: Parent & { title: string; aside: ComponentChildren }) => (
  <section class="card" aria-label={title}>
    <div class="card-section bar">
      <h2>{title}</h2>
      {aside}
    </div>
    {children}
  </section>
)

export const NeverUse = () => <Hint>Made for this page. Never use them.</Hint>

export const Agreement = ({ secrets, extra = '' }: { secrets: Uint8Array[]; extra?: string }) =>
  new Set(secrets.map(toHex)).size === 1 ? (
    <Badge tone="good">The secrets agree{extra}</Badge>
  ) : (
    <Badge tone="bad">The secrets differ</Badge>
  )
