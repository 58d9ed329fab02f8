/** Thrown by a check that needs something which this machine lacks. In CI it is a failure. */
export class Skipped extends Error {}

/** Checks by name. One passes unless it throws; text that it returns is printed beside its name. */
export type Checks = Record<string, () => Promise<unknown>>
