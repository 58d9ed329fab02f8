const mostKept = 8

/** The same function, which keeps its latest results. JSON must tell its arguments apart. */
export function remembered<Given extends unknown[], Result>(work: (...given: Given) => Result) {
  const kept = new Map<string, Result>()
  return (...given: Given): Result => {
    const key = JSON.stringify(given)
    const result = kept.has(key) ? (kept.get(key) as Result) : work(...given)
    kept.delete(key)
    kept.set(key, result)
    if (kept.size > mostKept) kept.delete(kept.keys().next().value as string)
    return result
  }
}
