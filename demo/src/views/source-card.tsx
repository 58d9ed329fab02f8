import type { Ref } from 'preact'
import { currentSource, type Source } from '../energy/source.js'
import { Badge, type Parent } from '../ui/parts.js'

interface SourceCardProps extends Parent {
  readonly kind: Source['kind']
  readonly title: string
  readonly isReady: boolean
  readonly card?: Ref<HTMLElement>
}

/** One source of joules, marked when the figures on screen come from it. */
export function SourceCard({ kind, title, isReady, card, children }: SourceCardProps) {
  const inUse = currentSource().kind === kind
  return (
    <section
      class={`card card-section stack ${inUse ? 'in-use' : ''}`}
      id={`${kind}-card`}
      aria-label={title}
      ref={card}
    >
      <div class="bar">
        <h2>{title}</h2>
        {inUse ? <Badge tone="good">In use</Badge> : isReady && <Badge tone="plain">Ready</Badge>}
      </div>
      {children}
    </section>
  )
}
