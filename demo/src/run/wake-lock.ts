import { signal } from '@preact/signals'

/** Whether the screen is being kept awake for a job. */
export const screenHeld = signal(false)

/** Keeps the screen awake until `signal` aborts, since a screen that sleeps hides the tab. */
export function holdScreen(signal: AbortSignal): void {
  async function take(): Promise<void> {
    if (document.hidden) return
    const lock = await navigator.wakeLock?.request('screen').catch(() => undefined)
    if (!lock) return
    if (signal.aborted) return lock.release()
    screenHeld.value = true
    lock.addEventListener('release', () => {
      screenHeld.value = false
    })
    signal.addEventListener('abort', () => lock.release())
  }
  // The browser takes the lock away whenever the tab is hidden.
  document.addEventListener('visibilitychange', take, { signal })
  void take()
}
