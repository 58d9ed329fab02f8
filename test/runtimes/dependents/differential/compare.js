/**
 * Makes the same calls on noble's objects and on the overlay's copies, and lists where they differ.
 * It runs under `register`, with counts. CURVEWATT_SEED chooses other inputs.
 */
import { casesOf } from './cases.js'
import { hex, pick, randomBytes, seed } from './values.js'

// With the same random bytes, both sides must give the same signatures and ciphertexts.
const entropy = randomBytes(4096).with(0, 0)
crypto.getRandomValues = (array) => {
  array.set(entropy.subarray(0, array.length))
  return array
}

/** All that a caller can tell of a value, down to its class and the order of its members. */
function describe(value, object, args) {
  if (typeof value === 'function') return 'a function'
  if (Object(value) !== value) return `${typeof value} ${value}`
  const kind = value.constructor?.name
  if (ArrayBuffer.isView(value)) {
    return `${kind} ${value.byteLength ? hex(new Uint8Array(value)) : ''}, argument ${args.indexOf(value)}`
  }
  // Equal points can have different projective coordinates.
  const Point = object.Point ?? object.ProjectivePoint
  if (Point && value instanceof Point) return `Point ${value.toHex(false)}`
  const members = Object.entries(value).map(
    ([name, member]) => `${name}: ${describe(member, object, args)}`,
  )
  const isSignature = object.Signature && value instanceof object.Signature
  return `${kind} { ${members.join(', ')} } frozen ${Object.isFrozen(value)}, signature ${isSignature}`
}

function outcome(object, { method, call }, makers) {
  const args = makers.map((make) => make(object))
  let result
  try {
    result = describe(call ? call(object, ...args) : object[method](...args), object, args)
  } catch (error) {
    result = `throws ${error.constructor.name} ${error.code} ${error.message}`
  }
  return { result, argumentsAfter: args.map((each) => describe(each, object, [])) }
}

const RANDOM_MIXES = 12

/** Each value of each argument beside usual others, then the pairs asked for, then random mixes. */
function* callsOf({ slots, mixed }, takesHex) {
  const all = slots.map(({ usual, hex = [], odd }) => [...usual, ...hex, ...odd])
  const first = all.map(([value]) => value)
  const hasUsual = slots.every(({ usual }) => usual.length > 0)
  for (const [index, { usual, hex = [] }] of slots.entries()) {
    for (const value of all[index]) {
      const isUsual = hasUsual && (usual.includes(value) || (takesHex && hex.includes(value)))
      yield { makers: first.with(index, value), isUsual }
    }
  }
  if (mixed) {
    const [i, j] = mixed
    for (const a of all[i]) for (const b of all[j]) yield { makers: first.with(i, a).with(j, b) }
  }
  for (let i = 0; hasUsual && i < RANDOM_MIXES; i++) {
    yield {
      makers: slots.map(({ usual, hex = [], odd }) => pick(pick([usual, [...usual, ...hex], odd]))),
    }
  }
}

const shapeOf = (object) =>
  JSON.stringify([
    Object.isFrozen(object),
    Object.entries(Object.getOwnPropertyDescriptors(object)).map(([name, { value, ...flags }]) => [
      name,
      typeof value,
      flags,
    ]),
  ])

const kernelCalls = (method) => globalThis.curvewattOverlayCounts[method]?.kernels ?? 0

/** `modules` has `{ plain, overlaid, exports }` for each module, with `exports` as in the table. */
export function compare(modules, major, minor) {
  const report = { seed, calls: 0, onKernels: 0, objects: [], faults: [] }
  const fault = (...what) => report.faults.push(JSON.stringify(what).replace(/(\w{40})\w+/g, '$1…'))

  function compareCase(name, noble, copy, each) {
    const method = `${name}.${each.method}`
    for (const { makers, isUsual } of callsOf(each, major === 1)) {
      const before = kernelCalls(method)
      const [expected, actual] = [noble, copy].map((object) => outcome(object, each, makers))
      const ranOnKernels = kernelCalls(method) > before
      report.calls++
      if (ranOnKernels) report.onKernels++
      if (JSON.stringify(actual) !== JSON.stringify(expected)) fault(method, expected, actual)
      if (isUsual && !ranOnKernels && !each.staysWithNoble) fault(method, 'stayed', expected)
    }
  }

  const copies = new Map()
  for (const { plain, overlaid, exports } of modules) {
    for (const key of Object.keys(plain)) {
      if (!(key in exports)) {
        if (overlaid[key] !== plain[key]) fault(key, 'is not passed on')
        continue
      }
      const [noble, copy, { adapter, name }] = [plain[key], overlaid[key], exports[key]]
      if (shapeOf(copy) !== shapeOf(noble)) fault(key, shapeOf(noble), shapeOf(copy))
      if (copies.has(noble)) {
        if (copies.get(noble) !== copy) fault(key, 'has two copies')
        continue
      }
      copies.set(noble, copy)
      if (report.objects.includes(name)) continue
      report.objects.push(name)
      for (const each of casesOf[adapter](noble, plain, { major, minor })) {
        if (/^\w+/.exec(each.method)[0] in noble) compareCase(name, noble, copy, each)
      }
    }
  }
  return report
}
