/** How the stage judges one value by those around it. */

/** How many later values a doubtful one waits for. Three outvote one more accident. */
export const lookAhead = 3
const remembered = 5

/** The middle value, or the lower of the middle two: accidents make values large. NaN for none. */
export function lowMedian(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[(values.length - 1) >> 1] ?? Number.NaN
}

export function remember(latest: number[], value: number): void {
  if (latest.push(value) > remembered) latest.shift()
}
