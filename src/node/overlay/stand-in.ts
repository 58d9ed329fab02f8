/** The text of the module that stands in for one of noble's. */
import type { Replacement } from './table.js'

export interface StandIn {
  /** What it replaces, by noble's names. */
  readonly replaced: readonly (readonly [string, Replacement])[]
  readonly version: { readonly major: number; readonly minor: number }
  readonly count: boolean
}

const quoted = JSON.stringify

/** How a stand-in imports one of our entries. */
type Locate = (entry: string) => string

const copyOf = ({ version }: StandIn, theirs: string, { adapter, name }: Replacement): string =>
  `runtime.${adapter}(noble.${theirs}, our_${theirs}, ${quoted({ name, ...version })})`

/** An ES module. `original` is how it is to import noble's. */
export function moduleSource(
  standIn: StandIn,
  original: string,
  locate: Locate = (entry) => `curvewatt/${entry}`,
): string {
  return [
    `import * as noble from ${quoted(original)}`,
    `export * from ${quoted(original)}`,
    `import * as runtime from ${quoted(locate('overlay-runtime'))}`,
    ...(standIn.count ? ['runtime.countCalls()'] : []),
    // Each is marked pure, so that an application gets only the modules that it uses.
    ...standIn.replaced.flatMap(([theirs, ours]) => [
      `import { ${ours.name} as our_${theirs} } from ${quoted(locate(ours.entry))}`,
      `export const ${theirs} = /* @__PURE__ */ ${copyOf(standIn, theirs, ours)}`,
    ]),
  ].join('\n')
}

/** The same as CommonJS, for Node's `require`. */
export function commonJsSource(standIn: StandIn, original: string, locate: Locate): string {
  return [
    `const noble = require(${quoted(original)})`,
    'Object.assign(exports, noble)',
    "if (noble.__esModule) Object.defineProperty(exports, '__esModule', { value: true })",
    `const runtime = require(${quoted(locate('overlay-runtime'))})`,
    ...standIn.replaced.flatMap(([theirs, ours]) => [
      `const our_${theirs} = require(${quoted(locate(ours.entry))}).${ours.name}`,
      `exports.${theirs} = ${copyOf(standIn, theirs, ours)}`,
    ]),
  ].join('\n')
}
