/** What the page has to say about the visitor's last action. The dock shows it. */

import { signal } from '@preact/signals'
import { messageOf } from './ui/format.js'

export interface Notice {
  readonly text: string
  readonly isError?: boolean
  /** Good news, which goes by itself. */
  readonly passing?: boolean
  readonly undo?: () => void
}

const passingMs = 10_000

export const notices = signal<readonly Notice[]>([])

export function say(notice: Notice): Notice {
  notices.value = [...notices.peek().filter(({ text }) => text !== notice.text), notice]
  if (notice.passing) setTimeout(() => dismiss(notice), passingMs)
  return notice
}

export const showError = (error: unknown) => say({ text: messageOf(error), isError: true })

export function dismiss(...gone: readonly Notice[]): void {
  notices.value = notices.peek().filter((notice) => !gone.includes(notice))
}

export const dismissAll = () => dismiss(...notices.peek())
