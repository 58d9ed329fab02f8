import { resolve } from 'node:path'

/** Holds the programs, the addons, the builds of earlier commits and the reports. */
export const cache = resolve('.cache/bench-peers')

/** Where the manual has micromamba install the native peers. */
export const nativePrefix = resolve('.cache/native')
