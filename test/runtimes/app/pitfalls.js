// What users have reported of other ECDH and WebAssembly packages, tried on the built one.
import { deepStrictEqual, notStrictEqual, ok, strictEqual, throws } from 'node:assert'
import { createECDH, createHash } from 'node:crypto'
import { p256 } from 'curvewatt'
import { hex } from './exchange.js'

const memories = []
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(target, args) {
    const instance = new target(...args)
    memories.push(instance.exports.memory)
    return instance
  },
})
const sizes = () => memories.map(({ buffer }) => buffer.byteLength)
const isInMemory = (bytes) =>
  [Buffer.from(bytes), Buffer.from(bytes).reverse()].some((needle) =>
    memories.some(({ buffer }) => Buffer.from(buffer).includes(needle)),
  )

function nodeKey(label) {
  const ecdh = createECDH('prime256v1')
  ecdh.setPrivateKey(createHash('sha256').update(label).digest())
  return ecdh
}
const own = nodeKey('own')
const secretKey = own.getPrivateKey()

// One secret in 256 begins with a zero byte, which must be kept.
let peer
for (let label = 0; !peer || own.computeSecret(peer)[0] !== 0; label++) {
  peer = nodeKey(String(label)).getPublicKey()
}
const expected = own.computeSecret(peer)
const secret = p256.deriveSecret(secretKey, peer)
strictEqual(hex(secret), hex(expected))
const sizesAtFirst = sizes()
ok(memories.length > 0)

// An input may be a view into a larger buffer.
const inside = (bytes) => Buffer.from([1, 2, 3, ...bytes, 4]).subarray(3, -1)
deepStrictEqual(p256.deriveSecret(inside(secretKey), inside(peer)), secret)

// A result is a copy with a buffer of its own, which later calls leave alone.
notStrictEqual(hex(p256.deriveSecret(secretKey, own.getPublicKey())), hex(expected))
deepStrictEqual([hex(secret), secret.buffer.byteLength], [hex(expected), 32])

// A bad key fails only its own slot, and a large batch does not grow the memory.
const offCurve = Buffer.from(peer).fill(1, 33)
const slots = Array.from({ length: 2000 }, (_, index) => index % 3 !== 0)
deepStrictEqual(
  p256.deriveSecrets(
    secretKey,
    slots.map((isValid) => (isValid ? peer : offCurve)),
  ),
  slots.map((isValid) => (isValid ? secret : null)),
)
deepStrictEqual(sizes(), sizesAtFirst)

// No secret stays in the module's memory, after a result or after an error.
ok(!isInMemory(secretKey) && !isInMemory(secret))
throws(() => p256.deriveSecret(secretKey, offCurve), { code: 'not-on-curve' })
ok(!isInMemory(secretKey))
