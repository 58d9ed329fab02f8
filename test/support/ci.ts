/** Apart from sweeps.ts, which loads Vitest, for the code that runs without it. */
export const IN_CI = Boolean(process.env.CI)
