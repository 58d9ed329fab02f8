/** What TypeScript and the lab's modules must agree on. The build gives C the same numbers. */

/** What a module says of a point: in C, POINT_ACCEPTED and so on. */
export const verdicts = ['accepted', 'off-curve', 'not-admitted'] as const

export type Verdict = (typeof verdicts)[number]

/** A scalar may be one byte longer than a field element. */
export const scalarBytes = (fieldBytes: number): number => fieldBytes + 1
