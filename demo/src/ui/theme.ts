import { theme } from '../selection.js'
import { h } from './dom.js'
import { computed, signal } from './signal.js'

const systemPreference = matchMedia('(prefers-color-scheme: dark)')
const systemIsDark = signal(systemPreference.matches)
systemPreference.addEventListener('change', ({ matches }) => systemIsDark.set(matches))

export const isDark = computed(() => {
  const dark = theme.get() === 'auto' ? systemIsDark.get() : theme.get() === 'dark'
  // Set here, so that the style sheet has changed before any chart reads its colours.
  document.documentElement.dataset.theme = dark ? 'dark' : 'light'
  return dark
})

/** A colour of the style sheet, for a canvas. An effect that reads one follows the theme. */
export function colour(name: string): string {
  isDark()
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim()
}

export const fontFamily = () => getComputedStyle(document.body).fontFamily

export function themeButton(): HTMLElement {
  const click = () => {
    const wantDark = !isDark()
    theme.set(wantDark === systemIsDark.get() ? 'auto' : wantDark ? 'dark' : 'light')
  }
  const label = 'Switch between light and dark'
  return h('button', { type: 'button', class: 'theme', 'aria-label': label, title: label, click })
}
