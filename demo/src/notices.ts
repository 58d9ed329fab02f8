/** What the page has to say about the visitor's last action. The dock shows it. */

import { signal } from '@preact/signals'
import { messageOf } from './ui/format.js'

export interface Notice {
  readonly text: string
  /** A notice replaces the last one with its topic. Default: its text. */
  readonly topic?: string
  readonly isError?: boolean
  /** Good news, which goes by itself. */
  readonly passing?: boolean
  /** A button that does something about it, such as Undo. */
  readonly action?: { readonly label: string; run(): unknown }
}

const passingMs = 10_000

export const notices = signal<readonly Notice[]>([])

export const topicOf = ({ topic, text }: Notice) => topic ?? text

export function say(notice: Notice): Notice {
  dismissTopic(topicOf(notice))
  notices.value = [...notices.peek(), notice]
  if (notice.passing) setTimeout(() => dismiss(notice), passingMs)
  return notice
}

export const showError = (error: unknown) => say({ text: messageOf(error), isError: true })

/** Says why a control did nothing. Only the latest such reason is of use. */
export const refuse = (text: string) => say({ text, isError: true, topic: 'refusal' })

export function dismiss(...gone: readonly Notice[]): void {
  notices.value = notices.peek().filter((notice) => !gone.includes(notice))
}

export const dismissTopic = (topic: string) =>
  dismiss(...notices.peek().filter((notice) => topicOf(notice) === topic))

export const dismissAll = () => dismiss(...notices.peek())
