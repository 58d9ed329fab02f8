import { codedError, isCodedError } from '../errors.js'

/** The build of a curve that runs. Both give the same bytes. */
export type Backend = 'simd' | 'relaxed-simd'

/** 'auto' uses relaxed SIMD wherever it exists and proves sound; 'simd' forces the baseline. */
export type BackendChoice = 'auto' | 'simd'

let choice: BackendChoice = 'auto'

export const backendChoice = (): BackendChoice => choice

/** Chooses the back end of every curve, from its next call on. The default is 'auto'. */
export function setBackend(backend: BackendChoice): void {
  if (backend !== 'auto' && backend !== 'simd') {
    throw codedError('invalid-option', "The back end must be 'auto' or 'simd'.", RangeError)
  }
  choice = backend
}

/**
 * Starts a module on first use, in the build that the choice and the engine allow. `startRelaxed`
 * gives null where that build is missing or cannot be trusted, and throws if it does not compile.
 */
export function backendLoader<Running>(
  startBaseline: () => Running,
  startRelaxed: () => Running | null,
): () => Running {
  let baseline: Running | undefined
  let relaxed: Running | null | undefined
  return () => {
    if (choice === 'auto' && relaxed === undefined) {
      try {
        relaxed = startRelaxed()
      } catch (error) {
        // Any other failure, such as a full stack, says nothing against this build.
        if (!isCodedError(error) || error.code !== 'no-simd') throw error
        relaxed = null // if more than relaxed SIMD is missing, starting the baseline says what
      }
    }
    if (choice === 'auto' && relaxed) return relaxed
    baseline ??= startBaseline()
    return baseline
  }
}
