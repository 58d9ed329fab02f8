/**
 * Nothing but the result depends on a secret: in each shipped binary, every secret takes the same
 * branches, touches the same addresses and, after `wipe`, leaves the same memory.
 *
 * Where the C marks bytes as public (base/declassify.h), every run is given those of the first run.
 * So what is marked may steer branches and addresses, and nothing else may.
 */
import type { WasmModule } from '../wasm/module.js'
import { type Check, Finding, mustFind } from './check.js'
import { assemble, disassemble, listingOf } from './disassemble.js'
import { driverPart } from './drivers.js'
import { secretModules } from './modules.js'
import { Recorder } from './recorder.js'
import type { Scenario } from './scenarios.js'

/** Throws a finding unless all the secrets run alike. Returns the number of events compared. */
export function compareSecrets(recorder: Recorder, scenario: Scenario): number {
  const { name, secrets, run, declassifies = 0 } = scenario
  const { wasm } = recorder
  const declassified: Uint8Array[] = []
  const [first, ...others] = secrets.map((secret) => () => {
    let marks = 0
    recorder.onDeclassify = (bytes) => {
      declassified[marks] ??= bytes.slice()
      bytes.set((declassified[marks++] as Uint8Array).subarray(0, bytes.length))
    }
    run(secret)
    wasm.call('wipe')
  })
  if (!first || others.length === 0) throw new Error(`${name} needs two secrets`)
  const expected = recorder.record(first)
  const total = declassified.reduce((sum, { length }) => sum + length, 0)
  if (total !== declassifies) {
    throw new Finding(
      `${name} declassifies ${total} bytes, and its scenario allows ${declassifies}`,
    )
  }
  const memory = Buffer.from(wasm.memory)
  for (const [i, other] of others.entries()) {
    const { events, hash } = recorder.record(other)
    const secret = Buffer.from(secrets[i + 1] ?? [])
      .toString('hex')
      .slice(0, 200)
    if (events !== expected.events || hash !== expected.hash) {
      const place = recorder.firstDifference(first, other, Math.max(events, expected.events))
      throw new Finding(`${name} leaks at ${place}, for the secret ${secret}`)
    }
    if (!memory.equals(wasm.memory)) {
      const address = memory.findIndex((byte, at) => byte !== wasm.memory[at])
      throw new Finding(`${name} leaves a trace of the secret ${secret} at address ${address}`)
    }
  }
  return expected.events * secrets.length
}

/** `listing` is the shipped binary's, unless a control has planted a fault in a copy. */
export function checkSecrets(module: WasmModule, listing = listingOf(module.name)): string {
  const recorder = new Recorder(listing)
  const { wasm } = recorder
  if (wasm.has('relaxed_is_sound') && !wasm.call('relaxed_is_sound')) {
    throw new Error('this processor cannot run the relaxed build')
  }
  const scenarios = driverPart(module, 'scenarios')(wasm, module)
  const events = scenarios.reduce((sum, scenario) => sum + compareSecrets(recorder, scenario), 0)
  const idle = recorder.idleFunctions()
  if (idle.length > 0) throw new Error(`no scenario reaches function ${idle.join(', ')}`)
  const runs = scenarios.reduce((sum, { secrets }) => sum + secrets.length, 0)
  return `${runs} runs of ${scenarios.length} calls agree, in ${(events / 1e6).toFixed(0)} million events`
}

const SECRET = '(i32.load8_u (i32.const 0))'
const VECTOR = '(v128.const i64x2 0 0)'

/** For each kind of leak, the opcode that must be blamed, and code that has that leak alone. */
const LEAKS: Readonly<Record<string, string>> = {
  if: `(if ${SECRET} (then nop))`,
  br_if: `(block (br_if 0 ${SECRET}))`,
  br_table: `(block (block (br_table 0 1 ${SECRET})))`,
  call_indirect: `(call_indirect (type $nothing) ${SECRET})`,
  select: `(drop (select ${VECTOR} ${VECTOR} ${SECRET}))`,
  'i32.load': `(drop (i32.load ${SECRET}))`,
  'i64.store': `(i64.store offset=64 ${SECRET} (i64.const 0))`,
  'v128.load': `(drop (v128.load ${SECRET}))`,
  'v128.load32_lane': `(drop (v128.load32_lane 0 ${SECRET} ${VECTOR}))`,
  'v128.store64_lane': `(v128.store64_lane offset=64 0 ${SECRET} ${VECTOR})`,
  'memory.copy': `(memory.copy (i32.const 64) ${SECRET} (i32.const 0))`,
  'memory.fill': `(memory.fill (i32.const 64) (i32.const 0) ${SECRET})`,
  'i32.div_u': `(drop (i32.div_u ${SECRET} (i32.const 3)))`,
}

/** The secret is the two bytes at address 0. */
function checkPlanted(code: string, declassifies: number): string {
  const binary = assemble(`(module (memory (export "memory") 1) (type $nothing (func))
    (table funcref (elem $idle $idle)) (func $idle) (func (export "use") ${code})
    (func $declassify (export "declassify") (param i32 i32))
    (func (export "wipe") (i32.store16 (i32.const 0) (i32.const 0))))`)
  const recorder = new Recorder(disassemble(binary))
  const run = (secret: Uint8Array) => {
    recorder.wasm.memory.set(secret)
    return String(recorder.wasm.call('use'))
  }
  const secrets = [Uint8Array.of(0, 0), Uint8Array.of(1, 1)]
  return `${compareSecrets(recorder, { name: 'use', secrets, run, declassifies })} events agree`
}

const planted = (control: string, expected: RegExp, code: string, declassifies = 0): Check => ({
  module: 'control',
  control,
  run: () => mustFind(expected, () => checkPlanted(code, declassifies)),
})

const declassify = (address: number) => `(call $declassify (i32.const ${address}) (i32.const 1))`

export const secretChecks: readonly Check[] = [
  ...secretModules.map((module) => ({ module: module.name, run: () => checkSecrets(module) })),
  ...Object.entries(LEAKS).map(([opcode, code]) =>
    planted(`a secret operand of ${opcode}`, new RegExp(`leaks at ${opcode} `), code),
  ),
  planted('an unknown opcode', /nothing is known/, '(drop (f64.sqrt (f64.const 2)))'),
  planted('a copy that is not wiped', /leaves a trace/, `(i32.store (i32.const 64) ${SECRET})`),
  {
    module: 'a branch on a declassified byte',
    run: () => checkPlanted(declassify(0) + LEAKS.if, 1),
  },
  planted('a branch before its mark', /leaks at if/, LEAKS.if + declassify(0), 1),
  planted('a branch on the byte beside a mark', /leaks at if/, declassify(1) + LEAKS.if, 1),
  planted('a mark that its scenario does not allow', /declassifies 1 bytes/, declassify(0)),
]
