/** Makes the same calls on noble's objects and on the overlay's copies, and lists where they differ. */
import { counted } from './count-calls.js'

const bytes = (length, seed) => Uint8Array.from({ length }, (_, i) => (i === 0 ? 0 : i * seed + 3))
const hex = (value) => Buffer.from(value).toString('hex')

function outcome(call) {
  try {
    return JSON.stringify(call(), (_, value) => (value instanceof Uint8Array ? hex(value) : value))
  } catch (error) {
    return String(error)
  }
}

function callsFor(name, noble) {
  if ('encapsulate' in noble) {
    const seed = bytes(noble.lengths?.seed ?? 64, 5)
    const { secretKey, publicKey } = noble.keygen(seed)
    const coins = bytes(noble.lengths?.msgRand ?? 32, 7)
    const { cipherText } = noble.encapsulate(publicKey, coins)
    return [
      ['keygen', seed],
      ['getPublicKey', secretKey],
      ['encapsulate', publicKey, coins],
      ['encapsulate', publicKey.with(1, 255).with(0, 255), coins],
      ['decapsulate', cipherText, secretKey],
      ['decapsulate', cipherText.with(0, cipherText[0] ^ 1), secretKey],
      ['decapsulate', cipherText.subarray(1), secretKey],
    ]
  }
  const size = Math.ceil(Number(/256|384|448|512|521/.exec(name)?.[0] ?? 256) / 8)
  const key = bytes(size, 5)
  const keys = [key, hex(key), new Uint8Array(size), key.subarray(1), 5n]
  const own = [
    ...keys.map((each) => ['getPublicKey', each]),
    ['keygen', bytes(noble.lengths?.seed ?? size, 9)],
  ]
  const peer = noble.getPublicKey(bytes(size, 7))
  if (name === 'schnorr') {
    const signature = noble.sign(peer, key, peer)
    const verify = (each) => ['verify', each, peer, noble.getPublicKey(key)]
    return [
      ...own,
      ['sign', bytes(77, 1), key, peer],
      ...[signature, signature.with(40, 1), hex(signature), peer].map(verify),
    ]
  }
  const peers = [peer, hex(peer), new Uint8Array(peer.length), peer.subarray(1)]
  return [
    ...own,
    ['getPublicKey', key, false],
    ['scalarMultBase', key],
    ['scalarMult', key, peer],
    ...peers.flatMap((each) => [true, false].map((flag) => ['getSharedSecret', key, each, flag])),
  ]
}

export async function compare(originals, overlaid) {
  const replaced = Object.keys(originals).filter(
    (name) => originals[name]?.getPublicKey || originals[name]?.encapsulate,
  )
  const report = {
    faster: [],
    differences: Object.keys(originals).filter((name) => !(name in overlaid)),
  }
  for (const name of replaced.filter(
    (each) => !/^(ed|jubjub|babyjubjub|pallas|vesta|QSF|Kitchen)/.test(each),
  )) {
    const [noble, copy] = [originals[name], overlaid[name]]
    const calls = callsFor(name, noble)
    const outcomes = (object) =>
      calls.map(([method, ...args]) => method in object && outcome(() => object[method](...args)))
    const expected = outcomes(noble)
    const { result, calls: count } = await counted(() => outcomes(copy))
    if (count > 0) report.faster.push(name)
    for (const [i, each] of result.entries())
      if (each !== expected[i]) report.differences.push(`${name}.${calls[i][0]}`)
  }
  return report
}
