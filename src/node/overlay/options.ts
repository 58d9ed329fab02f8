import { assertFlag, assertOptions, badOption, oneOf } from '../../options.js'
import { nobleModules } from './table.js'

export interface OverlayOptions {
  /** The objects to replace, by noble's names, such as `['secp256k1', 'schnorr']`. Default: all. */
  readonly include?: readonly string[]
  /** Makes the application print how many calls ran on the kernels, and why the others did not. */
  readonly count?: boolean
}

/** Checked options. `include` has each object's main name, and is undefined for all. */
export function readOptions(options: OverlayOptions): { include?: string[]; count: boolean } {
  assertOptions(options, ['include', 'count'])
  const { include, count = false } = options
  assertFlag(count, 'count')
  if (include === undefined) return { count }
  if (!Array.isArray(include)) {
    throw badOption('include', "a list of names, such as ['secp256k1']", include)
  }
  const objects = Object.values(nobleModules).flatMap(({ exports }) => Object.entries(exports))
  const mainNames = new Map(objects.map(([alias, { name }]) => [alias, name]))
  const mainName = (given: string) =>
    mainNames.get(oneOf('Each name in include', given, [...mainNames.keys()])) as string
  return { include: Array.from(include, mainName), count }
}
