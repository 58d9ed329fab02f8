import { useEffect, useState } from 'preact/hooks'
import type { Attempt } from './attempt.js'
import { messageOf } from './format.js'

/**
 * What `load` gives for `subject`, loaded again whenever `version` changes. It is empty until then:
 * an earlier version may stand in meanwhile, but another subject's outcome never does.
 */
export function useLoaded<Value>(
  load: () => Promise<Value>,
  subject: unknown,
  version?: unknown,
): Attempt<Value> {
  const [latest, setLatest] = useState<Attempt<Value> & { subject?: unknown }>({})
  useEffect(() => {
    let wanted = true
    load().then(
      (value) => wanted && setLatest({ subject, value }),
      (error: unknown) => wanted && setLatest({ subject, problem: messageOf(error) }),
    )
    return () => {
      wanted = false
    }
  }, [subject, version])
  return latest.subject === subject ? latest : {}
}
