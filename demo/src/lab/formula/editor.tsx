/** A text area with numbered lines, of which the faulty one is marked. */

import { useId, useRef } from 'preact/hooks'
import { refuse } from '../../notices.js'
import { Button } from '../../ui/parts.js'
import type { Setting } from '../../ui/setting.js'
import type { Answer } from '../worker/answers.js'
import { whyTooLong } from './texts.js'

interface EditorProps extends Pick<Answer, 'problem' | 'place'> {
  readonly label: string
  readonly setting: Setting<string>
  readonly placeholder: string
}

const leastRows = 16

export function Editor({ label, setting, placeholder, problem, place }: EditorProps) {
  const problemId = useId()
  const area = useRef<HTMLTextAreaElement>(null)
  const lines = setting.value.split('\n')

  function onInput({ currentTarget }: { currentTarget: HTMLTextAreaElement }) {
    const refusal = whyTooLong(currentTarget.value)
    if (refusal) {
      refuse(`That was not taken in. ${refusal}`)
      currentTarget.value = setting.value
    } else setting.value = currentTarget.value
  }

  function goToFault({ line, column }: NonNullable<typeof place>) {
    const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, column - 1)
    area.current?.focus({ preventScroll: true })
    area.current?.setSelectionRange(start, start + 1)
    area.current?.parentElement?.querySelector('.fault')?.scrollIntoView({ block: 'nearest' })
  }

  return (
    <div class="stack">
      <div class="editor">
        <div class="sheet">
          {place && <i class="fault" style={{ '--row': place.line }} />}
          <pre aria-hidden="true">{lines.map((_, index) => index + 1).join('\n')}</pre>
          <textarea
            ref={area}
            aria-label={label}
            aria-invalid={place !== undefined}
            aria-describedby={problemId}
            rows={Math.max(lines.length + 1, leastRows)}
            wrap="off"
            spellcheck={false}
            autocomplete="off"
            autocapitalize="off"
            autocorrect="off"
            placeholder={placeholder}
            value={setting.value}
            onInput={onInput}
          />
        </div>
      </div>
      <div id={problemId} role="status">
        {place && (
          <div class="warning bar">
            <p>{problem}</p>
            <Button look="small" onClick={() => goToFault(place)}>
              Go there
            </Button>
          </div>
        )}
      </div>
    </div>
  )
}
