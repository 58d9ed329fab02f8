/**
 * No call can exhaust its module's stack, or reach the data above it. The binary shows this: every
 * frame has a fixed size, nothing recurses, and the heaviest path through the calls fits.
 */
import { type Check, Finding, mustFind } from './check.js'
import {
  assemble,
  disassemble,
  exportedFunctions,
  type Listing,
  listingOf,
  type WasmFunction,
} from './disassemble.js'
import { shippedModules } from './modules.js'

/** Global 0 is the stack pointer. These are the only uses of it that the check accepts. */
const PROLOGUE =
  /global\.get 0\ni32\.const (\d+)\ni32\.sub\nlocal\.(?:tee (\d+)\nglobal\.set 0|\w+ \d+)/

/** `wipe` also sets it back to the top, perhaps by way of a local. */
const resetTo = (top: number) =>
  new RegExp(
    `i32\\.const ${top}\\n(local\\.set (\\d+)\\nlocal\\.get \\2\\n|local\\.tee \\d+\\n)?global\\.set 0`,
  )

function frameBytes({ body }: WasmFunction, index: number): number {
  const text = body.join('\n')
  const [prologue = '', bytes = '0', base] = PROLOGUE.exec(text) ?? []
  const epilogue = `local.get ${base}\ni32.const ${bytes}\ni32.add\nglobal.set 0`
  // Subtracting -128 is a byte shorter than adding 128.
  const shortEpilogue = `local.get ${base}\ni32.const -${bytes}\ni32.sub\nglobal.set 0`
  const rest = text.replace(prologue, '').replaceAll(epilogue, '').replaceAll(shortEpilogue, '')
  if (/global\.[gs]et 0$/m.test(rest)) {
    throw new Finding(`function ${index} has a frame of no fixed size`)
  }
  return Number(bytes)
}

const typeOf = (text: string | undefined) => /\(type (\d+)\)/.exec(text ?? '')?.[1]

/** The most stack that each function can need. An indirect call may reach any entry of its type. */
function depthsOf({ functions, declarations }: Listing): number[] {
  const table = declarations
    .filter((line) => line.startsWith('(elem'))
    .flatMap((line) => line.split(' func ')[1]?.match(/\d+/g)?.map(Number) ?? [])
  const callees = (line: string): number[] => {
    if (line.startsWith('call ')) return [Number(line.slice('call '.length))]
    if (line.startsWith('call_indirect')) {
      return table.filter((entry) => typeOf(functions[entry]?.head[0]) === typeOf(line))
    }
    if (/^(return_)?call/.test(line)) throw new Error(`this check cannot follow ${line}`)
    return []
  }
  const depths = new Map<number, number | 'running'>()
  function depthOf(index: number): number {
    const [known, code] = [depths.get(index), functions[index]]
    if (!code) throw new Error(`there is no function ${index}`)
    if (known === 'running') throw new Finding(`function ${index} may call itself`)
    if (known !== undefined) return known
    depths.set(index, 'running')
    const depth = frameBytes(code, index) + Math.max(0, ...code.body.flatMap(callees).map(depthOf))
    depths.set(index, depth)
    return depth
  }
  return functions.map((_, index) => depthOf(index))
}

function checkStack(listing: Listing): string {
  const addresses = (field: string) =>
    listing.declarations
      .filter((line) => line.startsWith(field))
      .map((line) => Number(/\(i32\.const (\d+)\)/.exec(line)?.[1]))
  const [top = 0] = addresses('(global (;0;)')
  if (!addresses('(data').every((address) => address >= top)) {
    throw new Finding('there is data beneath the top of the stack')
  }
  const wipe = exportedFunctions(listing).get('wipe')
  const functions = listing.functions.map((code, index) => {
    if (index !== wipe) return code
    const text = code.body.join('\n')
    if (!resetTo(top).test(text)) throw new Finding('wipe does not reset the stack pointer')
    return { ...code, body: text.replace(resetTo(top), '').split('\n') }
  })
  const depths = depthsOf({ ...listing, functions })
  const needed = Math.max(0, ...depths)
  if (needed > top) throw new Finding(`it needs ${needed} bytes of stack and has ${top}`)
  if (wipe === undefined && depths.some((depth) => depth > 0)) {
    throw new Finding('it uses the stack, and has no wipe to reset it')
  }
  if (wipe !== undefined && depths[wipe] !== 0)
    throw new Finding('wipe erases a stack that it uses')
  return `needs at most ${needed} of its ${top} bytes`
}

const framed = (size: string, code: string) => `(local i32)
  (global.set 0 (local.tee 0 (i32.sub (global.get 0) ${size}))) ${code}
  (global.set 0 (i32.add (local.get 0) ${size}))`
const FORTY = '(i32.const 40)'

const CONTROLS: readonly (readonly [string, RegExp, string])[] = [
  [
    'frames that outgrow the stack',
    /needs 80 bytes/,
    `(func ${framed(FORTY, '(call_indirect (i32.const 0))')}) (func ${framed(FORTY, '')})
     (table funcref (elem 1))`,
  ],
  ['recursion', /may call itself/, '(func (call 1)) (func (call 0))'],
  ['a variable frame', /no fixed size/, `(func ${framed('(i32.load (i32.const 64))', '')})`],
  ['a wipe that leaves the stack pointer', /does not reset/, '(func (export "wipe"))'],
  ['a stack with no wipe', /has no wipe/, `(func ${framed(FORTY, '')})`],
  ['data under the stack', /data beneath/, '(data (i32.const 0) "x")'],
]

export const stackChecks: readonly Check[] = [
  ...shippedModules.map(({ name }) => ({ module: name, run: () => checkStack(listingOf(name)) })),
  ...CONTROLS.map(([control, expected, fields]) => ({
    module: 'control',
    control,
    run() {
      const binary = assemble(`(memory 1) (global (mut i32) (i32.const 64)) ${fields}`)
      return mustFind(expected, () => checkStack(disassemble(binary)))
    },
  })),
]
