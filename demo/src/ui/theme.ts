import { computed, effect, signal } from '@preact/signals'
import { theme } from '../selection.js'

const systemPreference = matchMedia('(prefers-color-scheme: dark)')
const systemIsDark = signal(systemPreference.matches)
systemPreference.addEventListener('change', ({ matches }) => {
  systemIsDark.value = matches
})

export const isDark = computed(() =>
  theme.value === 'auto' ? systemIsDark.value : theme.value === 'dark',
)

// Components draw later than this, so a chart finds the style sheet already changed.
effect(() => {
  document.documentElement.dataset.theme = isDark.value ? 'dark' : 'light'
})

/** A colour of the style sheet, for a canvas. A component that reads one follows the theme. */
export function colour(name: string): string {
  void isDark.value
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim()
}

export const fontFamily = () => getComputedStyle(document.body).fontFamily

export function switchTheme(): void {
  const wantDark = !isDark.value
  theme.value = wantDark === systemIsDark.value ? 'auto' : wantDark ? 'dark' : 'light'
}
