/**
 * Nothing but the result depends on a secret: in each shipped binary, every secret takes the same
 * branches, touches the same addresses and, after `wipe`, leaves the same memory.
 */
import type { WasmModule } from '../wasm/module.js'
import { type Check, Finding, mustFind } from './check.js'
import { assemble, disassemble, listingOf } from './disassemble.js'
import { labScenarios } from './lab-scenarios.js'
import { LEAKY_VARIANT } from './leaky-variant.js'
import { exchangeModules, moduleNamed } from './modules.js'
import { Recorder } from './recorder.js'
import { type Scenario, scenariosOf } from './scenarios.js'

/** Returns the number of events that it compared. */
function compareSecrets(recorder: Recorder, { name, secrets, run }: Scenario): number {
  const { wasm } = recorder
  const [first, ...others] = secrets.map((secret) => () => {
    run(secret)
    if (wasm.has('wipe')) wasm.call('wipe')
  })
  if (!first || others.length === 0) throw new Error(`${name} needs two secrets`)
  const expected = recorder.record(first)
  const memory = Buffer.from(wasm.memory)
  for (const [i, other] of others.entries()) {
    const { events, hash } = recorder.record(other)
    const secret = Buffer.from(secrets[i + 1] ?? []).toString('hex')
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

function checkModule(module: WasmModule): string {
  const recorder = new Recorder(listingOf(module.name))
  const { wasm } = recorder
  if (wasm.has('relaxed_is_sound') && !wasm.call('relaxed_is_sound')) {
    throw new Error('this processor cannot run the relaxed build')
  }
  const scenarios = scenariosOf(wasm, module)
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

function checkPlanted(code: string): string {
  const binary = assemble(`(module (memory (export "memory") 1) (type $nothing (func))
    (table funcref (elem $idle $idle)) (func $idle) (func (export "use") ${code})
    (func (export "wipe") (i32.store8 (i32.const 0) (i32.const 0))))`)
  const recorder = new Recorder(disassemble(binary))
  const run = (secret: Uint8Array) => {
    recorder.wasm.memory.set(secret)
    return String(recorder.wasm.call('use'))
  }
  const secrets = [Uint8Array.of(0), Uint8Array.of(1)]
  return String(compareSecrets(recorder, { name: 'use', secrets, run }))
}

function checkLab(): string {
  const module = moduleNamed('lab/p256')
  const recorder = new Recorder(listingOf(module.name))
  const variant = labScenarios(recorder.wasm, module).find(({ name }) => name === LEAKY_VARIANT)
  if (!variant) throw new Error(`the lab has no ${LEAKY_VARIANT}`)
  return String(compareSecrets(recorder, variant))
}

const planted = (control: string, expected: RegExp, code: string): Check => ({
  module: 'control',
  control,
  run: () => mustFind(expected, () => checkPlanted(code)),
})

export const secretChecks: readonly Check[] = [
  ...exchangeModules.map((module) => ({ module: module.name, run: () => checkModule(module) })),
  ...Object.entries(LEAKS).map(([opcode, code]) =>
    planted(`a secret operand of ${opcode}`, new RegExp(`leaks at ${opcode} `), code),
  ),
  planted('an unknown opcode', /nothing is known/, '(drop (f64.sqrt (f64.const 2)))'),
  planted('a copy that is not wiped', /leaves a trace/, `(i32.store (i32.const 64) ${SECRET})`),
  { module: 'lab/p256', control: 'double-and-add', run: () => mustFind(/leaks at br/, checkLab) },
]
