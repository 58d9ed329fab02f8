/** Runs single lists of operations on the machine, and makes the small curves that tests share. */
import { defineCurve, getCurve } from '../../src/entries/lab.js'
import { builds } from '../../src/generated/lab-builds.js'
import { instantiate } from '../../src/runtime/instantiate.js'
import { Machine } from '../../src/study/lab/machine/abi.js'
import { compile, imageOf } from '../../src/study/lab/machine/image.js'
import { moduleFor } from '../../src/study/lab/machine/modules.js'

const running = new Map()

/**
 * A function from the values of the graph's inputs, in order, to the first two registers of slot r,
 * or to undefined if a test fails. The graph takes the place of the routine that `prepare` runs.
 */
export function onMachine(graph, curve, lanes = 1) {
  const { name, bytes, record } = moduleFor(curve, lanes)
  if (!running.has(name)) {
    const instance = instantiate(builds[name])
    running.set(name, { ...instance, machine: new Machine(instance, bytes) })
  }
  const { exports, heap, machine } = running.get(name)
  const image = imageOf(compile({ 'prepare-base': graph }, curve, lanes), { variables: 2 })
  const setting = { record, image, inversion: 1, point: { x: 0n, y: 0n } }
  const registers = [...graph.inputs.values()]
  return (values) => {
    machine.prepare(setting)
    for (const [index, register] of registers.entries()) {
      const hex = values[index].toString(16).padStart(2 * bytes, '0')
      heap.set(Buffer.from(hex, 'hex'), exports.mailbox_address())
      exports.set_register(register)
    }
    if (curve.form === 'binary') machine.prepare(setting) // its last steps make the lasting factors
    return machine.prepare(setting) ? machine.result() : undefined
  }
}

const toy = (name, form, parameters) => defineCurve({ name, form, ...parameters })

/** Each value of a that has formulas of its own, on groups of odd and of even order. */
export const toyCurves = [
  getCurve('toy97'),
  toy('toy-a0', 'weierstrass', { p: 43n, a: 0n, b: 7n }),
  toy('toy-even', 'weierstrass', { p: 37n, a: 5n, b: 31n }),
  toy('toy-montgomery', 'montgomery', { p: 47n, a: 6n, b: 5n }),
  toy('toy-edwards', 'edwards', { p: 43n, a: 1n, d: 7n }),
  toy('toy-twisted', 'edwards', { p: 53n, a: -1n, d: 3n }),
  toy('toy-any-a', 'edwards', { p: 41n, a: 4n, d: 6n }),
  getCurve('toy-b7'),
  toy('toy-koblitz', 'binary', { polynomial: [5, 2, 0], a: 0n, b: 1n }),
  toy('toy-even-degree', 'binary', { polynomial: [6, 1, 0], a: 37n, b: 11n }),
]
