/** The bar at the foot of the screen: a job's progress with Cancel, and messages. */

import type { Progress } from 'curvewatt/measure'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { dismiss, type Notice, notices, topicOf } from './notices.js'
import { progress, type Running, running } from './run/job.js'
import { formatWait } from './ui/format.js'
import { Button, type Parent } from './ui/parts.js'

function describe({ phase, done, of, secondsLeft }: Progress): string {
  const stage = {
    'warm-up': 'Warming up',
    round: `Round ${done + 1} of ${of}`,
    battery: `${done} of ${of} steps seen`,
  }[phase]
  return secondsLeft ? `${stage}, ${formatWait(secondsLeft)} left` : stage
}

/** A toast never takes the focus. If it has been given it, it hands it back when it goes. */
function Toast({ look, children }: Parent & { look: string }) {
  const element = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    const [toast, origin] = [element.current, document.activeElement]
    return () => {
      const hasFocus = toast?.contains(document.activeElement)
      if (hasFocus && origin instanceof HTMLElement) origin.focus({ preventScroll: true })
    }
  }, [])
  return (
    <div class={`toast ${look}`} ref={element}>
      {children}
    </div>
  )
}

const JobBar = ({ job }: { job: Running }) => (
  <Toast look="job">
    <p>
      <strong>{job.title}</strong>
      <span class="hint">
        {progress.value ? describe(progress.value) : 'Checking each workload'}
      </span>
    </p>
    <Button onClick={() => job.stop()}>Cancel</Button>
    <progress max={1} value={progress.value?.fraction ?? 0} aria-label="Progress" />
  </Toast>
)

function NoticeBar({ notice }: { notice: Notice }) {
  const { action } = notice
  const act = () => {
    action?.run()
    dismiss(notice)
  }
  return (
    <Toast look={notice.isError ? 'error' : ''}>
      <p>{notice.text}</p>
      <div class="downloads">
        {action && (
          <Button look="small" onClick={act} once>
            {action.label}
          </Button>
        )}
        <Button look="small" onClick={() => dismiss(notice)} once>
          Dismiss
        </Button>
      </div>
    </Toast>
  )
}

addEventListener('keydown', ({ key, target }) => {
  // In a field, Escape closes a list or ends a composition.
  const inField = target instanceof Element && target.matches('select, input[type=text]')
  if (key === 'Escape' && !inField) running.value?.stop()
})

export const Dock = () => (
  <section class="dock" aria-label="Progress and messages">
    <div role="alert" class="notices">
      {notices.value.map((notice) => (
        <NoticeBar key={topicOf(notice)} notice={notice} />
      ))}
    </div>
    <p class="unseen" role="status">
      {running.value && `Running: ${running.value.title}. Escape cancels it.`}
    </p>
    {running.value && <JobBar job={running.value} />}
  </section>
)
