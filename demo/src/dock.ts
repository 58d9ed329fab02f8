/** The bar at the foot of the screen: a job's progress with Cancel, and messages. */

import type { Progress } from 'curvewatt/measure'
import { progress, running } from './run/job.js'
import { notice } from './state.js'
import { button, h, live, shownIf } from './ui/dom.js'
import { formatDuration } from './ui/format.js'
import { effect } from './ui/signal.js'

function describe({ phase, done, of, secondsLeft }: Progress): string {
  const stage = {
    'warm-up': 'Warming up',
    round: `Round ${done + 1} of ${of}`,
    battery: `${done} of ${of} steps seen`,
  }[phase]
  return secondsLeft ? `${stage}, ${formatDuration(secondsLeft)} left` : stage
}

function jobBar(): HTMLElement {
  const bar = h('progress', { max: 1, value: 0, 'aria-label': 'Progress' })
  const cancel = button('Cancel', () => running.get()?.stop())
  const text = live(h('p'), () => {
    const now = progress.get()
    bar.value = now?.fraction ?? 0
    return [
      h('strong', {}, running.get()?.title),
      h('span', { class: 'hint' }, now ? describe(now) : 'Checking each workload'),
    ]
  })
  const element = h('div', { class: 'toast job', hidden: true }, text, cancel, bar)

  // The focus goes to Cancel while a job runs, and then back to where it was.
  let origin: Element | null = null
  effect(() => {
    const started = running.get() !== undefined
    const hadFocus = document.activeElement === cancel
    element.hidden = !started
    if (started) origin = document.activeElement
    const target = started ? cancel : hadFocus && origin
    if (target instanceof HTMLElement) target.focus({ preventScroll: true })
  })
  addEventListener('keydown', ({ key }) => key === 'Escape' && running.get()?.stop())
  return element
}

function noticeBar(): HTMLElement {
  const text = h('p')
  const dismiss = button('Dismiss', () => notice.set(undefined))
  const element = h('div', { class: 'toast' }, text, dismiss)
  effect(() => {
    text.textContent = notice.get()?.text ?? ''
    element.classList.toggle('error', notice.get()?.isError === true)
  })
  return h('div', { role: 'alert' }, shownIf(notice.get, element))
}

export const dock = () =>
  h('section', { class: 'dock', 'aria-label': 'Progress and messages' }, noticeBar(), jobBar())
