// Lists what a built package offers, as facts of one line each. The same code wrote surface.json
// from the released build, so a fact that is missing now is a promise broken.
import { execFile } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'

const BUILT_IN_PROTOTYPES = [null, Object.prototype, Function.prototype]

/** Own members, and those of its class. */
function memberNames(value) {
  const prototype = Object.getPrototypeOf(value)
  const inherited = BUILT_IN_PROTOTYPES.includes(prototype)
    ? []
    : Object.getOwnPropertyNames(prototype)
  return [...Object.keys(value), ...inherited.filter((name) => name !== 'constructor')]
}

/** Lengths and names are held by value. Of anything else only the type is, since it may be reworded. */
function factsOf(path, value) {
  if (/\.lengths\.\w+$|\.(name|id)$/.test(path)) return [`${path} = ${value}`]
  if (Array.isArray(value))
    return [`${path}: array`, ...value.flatMap((item) => factsOf(`${path}[]`, item))]
  if (ArrayBuffer.isView(value)) return [`${path}: bytes`]
  if (typeof value === 'function') {
    const methods = Object.getOwnPropertyNames(value.prototype ?? {}).filter(
      (name) => name !== 'constructor',
    )
    return [`${path}: function`, ...methods.map((name) => `${path}#${name}`)]
  }
  if (value === null || typeof value !== 'object') return [`${path}: ${typeof value}`]
  return memberNames(value).flatMap((name) => factsOf(`${path}.${name}`, value[name]))
}

/** The objects that an entry's functions make, whose members are as public as its exports. */
function productsOf({ createPool, getVariant, getOperation }) {
  return {
    ...(createPool && { 'createPool()': createPool() }),
    ...(getVariant && { 'getVariant()': getVariant('P-256/affine/binary/fermat') }),
    ...(getOperation && { 'getOperation()': getOperation('P-256/field/mul') }),
  }
}

export function exportFacts(namespace) {
  const values = Object.entries({ ...namespace, ...productsOf(namespace) })
  return [...new Set(values.flatMap(([name, value]) => factsOf(name, value)))]
}

/** Entries only re-export, so the names of their types stand in braces. */
export function typeFacts(declarationFile) {
  const lists = readFileSync(declarationFile, 'utf8').matchAll(/^export (type )?\{(.*?)\}/gms)
  return [...lists].flatMap(([, allAreTypes, names]) =>
    names
      .split(',')
      .map((name) => name.trim())
      .filter((name) => name && (allAreTypes || name.startsWith('type ')))
      .map((name) => `type ${name.split(' ').at(-1)}`),
  )
}

export async function run(root, program, ...args) {
  const script = join(root, 'dist/bin', `${program}.js`)
  const options = { maxBuffer: 1 << 24 }
  return (await promisify(execFile)(process.execPath, [script, ...args], options)).stdout
}

/** From a help text: each flag, whether it takes a value, and its choices and default. */
export function flagFacts(help) {
  const options = help.split(/^Options:$/m)[1].split('\n\n')[0]
  return options
    .split(/\n {2}(?=-)/)
    .slice(1)
    .flatMap((entry) => {
      const line = entry.replace(/\s+/g, ' ')
      const [, short, long, value] = /^(?:(-\w), )?(--[\w-]+)( <)?/.exec(line)
      const choices = /\(choices: (.*?)(?:, default|\))/.exec(line)?.[1].split(', ') ?? []
      const fallback = /default: ("[^"]*"|\d+)\)/.exec(line)?.[1]
      return [
        `${long} ${value ? 'takes a value' : 'is a switch'}`,
        ...(short ? [`${long} is also ${short}`] : []),
        ...choices.map((choice) => `${long} may be ${choice}`),
        ...(fallback ? [`${long} defaults to ${fallback}`] : []),
      ]
    })
}
