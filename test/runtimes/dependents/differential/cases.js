/**
 * The cases of the differential test, for each kind of object. A case is `{ method, slots }`, with
 * a slot of values for each argument. `call` stands for the method where that takes several steps.
 * `mixed` names two slots of which every pair of values is tried.
 */
import {
  bytesArgument,
  bytesOf,
  everyMix,
  extraArgument,
  flagArgument,
  fresh,
  hex,
  join,
  numberOf,
  oddOptions,
  randomBytes,
  withoutHex,
} from './values.js'

const simple = (method, ...slots) => ({ method, slots: [...slots, extraArgument] })
const orAbsent = (slot) => ({ ...slot, usual: [...slot.usual, () => undefined] })
const pointClass = (noble) => noble.Point ?? noble.ProjectivePoint
const orderOf = (noble) => noble.CURVE?.n ?? noble.Point.Fn.ORDER
const fieldOf = (noble) => noble.CURVE?.Fp ?? noble.Point.Fp

/** Our keys come from other random bytes than noble's, so this asks only whether they are a pair. */
const keygen = (noble, length) => [
  {
    method: 'keygen',
    slots: [withoutHex(bytesArgument(randomBytes(length)))],
    call(object, seed) {
      if (seed !== undefined) return object.keygen(seed)
      const pair = object.keygen()
      return [Object.keys(pair), hex(noble.getPublicKey(pair.secretKey)) === hex(pair.publicKey)]
    },
  },
]

function secretKeyArgument(key, order) {
  const edges = [1n, order - 1n, order, order + 1n].map((edge) => bytesOf(edge, key.length))
  return bytesArgument(key, ...edges)
}

/** Both encodings of the point whose x is zero, where the curve has one. */
function pointsWithZeroX(noble, size) {
  const field = fieldOf(noble)
  const b = noble.CURVE?.b ?? noble.Point.CURVE().b
  const y = field.pow(b, (field.ORDER + 1n) / 4n)
  return [join([2], new Uint8Array(size)), join([4], new Uint8Array(size), bytesOf(y, size))]
}

function publicKeyArgument(noble, secretKey) {
  const size = secretKey.length
  const [short, long] = [true, false].map((flag) => noble.getPublicKey(secretKey, flag))
  const slot = bytesArgument(
    short,
    ...pointsWithZeroX(noble, size),
    join([2], bytesOf(fieldOf(noble).ORDER + 1n, size)),
    long.with(-1, long.at(-1) ^ 1),
    long.with(0, 6 + (long.at(-1) & 1)),
    long.slice(1),
    Uint8Array.of(0),
  )
  slot.usual.push(...fresh(long))
  slot.odd.push((object) => pointClass(object).fromHex(hex(short)))
  return slot
}

function sec1Cases(noble) {
  const size = fieldOf(noble).BYTES
  const [own, theirs] = [0, 1].map(() => randomBytes(size).with(0, 0))
  const secretKey = secretKeyArgument(own, orderOf(noble))
  return [
    ...keygen(noble, Math.ceil(1.5 * size)),
    simple('getPublicKey', secretKey, flagArgument),
    simple('getSharedSecret', secretKey, publicKeyArgument(noble, theirs), flagArgument),
  ]
}

function xdhCases(noble) {
  const size = noble.GuBytes.length
  const p = size === 32 ? 2n ** 255n - 19n : 2n ** 448n - 2n ** 224n - 1n
  const edges = [1n, p - 1n, p, p + 1n, p + 9n].map((edge) => bytesOf(edge, size).reverse())
  const secretKey = bytesArgument(randomBytes(size), ...edges)
  const publicKey = bytesArgument(noble.getPublicKey(randomBytes(size)), ...edges)
  return [
    ...keygen(noble, size),
    simple('getPublicKey', secretKey),
    simple('scalarMultBase', secretKey),
    simple('getSharedSecret', secretKey, publicKey),
    simple('scalarMult', secretKey, publicKey),
  ]
}

function schnorrCases(noble, { secp256k1 }) {
  const [n, p] = [orderOf(secp256k1), fieldOf(secp256k1).ORDER]
  const [key, text] = [randomBytes(32), randomBytes(45)]
  const signature = noble.sign(text, key, randomBytes(32))
  const [r, s] = [signature.slice(0, 32), signature.slice(32)]
  const [secretKey, message] = [secretKeyArgument(key, n), bytesArgument(text, randomBytes(1500))]
  const forgeries = [0n, n, n - numberOf(s)].map((each) => join(r, bytesOf(each)))
  return [
    ...keygen(noble, 48),
    simple('getPublicKey', secretKey),
    simple('sign', message, secretKey, orAbsent(bytesArgument(randomBytes(32)))),
    simple(
      'verify',
      bytesArgument(signature, ...forgeries, join(bytesOf(0n), s), join(bytesOf(p), s)),
      message,
      bytesArgument(noble.getPublicKey(key), bytesOf(5n), bytesOf(p + 1n)),
    ),
  ]
}

/** DER, written here so that it can be wrong too. `padding` goes before r. */
function der(r, s, padding = []) {
  function integer(value, before) {
    const bytes = bytesOf(value, Math.floor(value.toString(2).length / 8) + 1)
    return join([2, before.length + bytes.length], before, bytes)
  }
  const body = join(integer(r, padding), integer(s, []))
  return join([0x30, body.length], body)
}

function ecdsaCases(noble, _, { major }) {
  const [n, p] = [orderOf(noble), fieldOf(noble).ORDER]
  const [key, hash] = [randomBytes(32), randomBytes(32)]
  const secretKey = secretKeyArgument(key, n)
  const message = bytesArgument(hash, bytesOf(n), randomBytes(20), randomBytes(64))
  const compact = (r, s) => join(bytesOf(r), bytesOf(s))
  function signed(options) {
    if (major === 1) return noble.sign(hash, key, options)
    const bytes = noble.sign(hash, key, { ...options, format: 'recovered' })
    return noble.Signature.fromBytes(bytes, 'recovered')
  }
  const { r, s, recovery } = signed({})
  const other = signed({ prehash: major === 1 })
  const formats = ['compact', 'der', 'recovered']
  const both = [true, false]

  const signOptions = {
    usual: fresh(undefined, {}, { lowS: true }, { prehash: true }, { extraEntropy: true }),
    odd: [
      ...fresh(...everyMix({ lowS: both, prehash: both, format: formats })),
      ...fresh(...everyMix({ lowS: both, extraEntropy: [true, false, randomBytes(32)] })),
      ...Object.values(bytesArgument(randomBytes(32)))
        .flat()
        .map((make) => () => ({ extraEntropy: make() })),
      ...oddOptions('lowS', 'prehash', 'format'),
    ],
  }
  const verifyOptions = {
    usual: fresh(undefined, {}, { lowS: true }, { lowS: false }, { format: 'compact' }),
    odd: [...fresh({ extraEntropy: true }), ...oddOptions('lowS', 'prehash', 'format')],
  }
  const everyVerifyOption = fresh(undefined, ...everyMix({ lowS: both, format: formats }))
  const outOfRange = [compact(0n, s), compact(r, 0n), compact(n, s), compact(r, n)]
  const signature = bytesArgument(compact(r, s), ...outOfRange, der(r, s, [0]), der(r + n, s))
  signature.odd.push(...fresh({ r, s: s + n }, { r: -r, s }, { r }, { r: hex(bytesOf(r)), s }))
  const everyForm = (r, s, recovery) => [
    ...fresh(compact(r, s), der(r, s), { r, s }),
    ...[recovery, recovery ^ 1].map((id) => () => join([id], compact(r, s))),
    (object) => new object.Signature(r, s),
  ]
  const publicKey = publicKeyArgument(noble, key)
  const only = (...values) => ({ usual: [], odd: values })

  /** Any signature is valid for the key that it recovers, so this verifies one of any shape. */
  function crafted(encode, r, s, id, hash) {
    const point = new noble.Signature(r, s).addRecoveryBit(id).recoverPublicKey(hash)
    const options = everyMix({ format: formats }).map((mix) => ({ ...mix, prehash: false }))
    const values = [[encode(r, s)], [hash], [join(Buffer.from(point.toHex(), 'hex'))], options]
    return { method: 'verify', slots: values.map((each) => only(...fresh(...each))) }
  }
  const xFrom = (x) => (fieldOf(noble).pow(x ** 3n + 7n, (p - 1n) / 2n) === 1n ? x : xFrom(x + 1n))
  // With these, both encodings have 64 bytes and begin as DER does.
  const derLike = xFrom(numberOf(join([0x30, 62], randomBytes(30))))
  const smallS = numberOf(randomBytes(26).with(0, 0x11))

  // The ids 2 and 3 mean that x is r + n. With R = G and s = hash, the key would be the identity.
  const wrapped = xFrom(n + 1n) - n
  const generatorX = pointClass(noble).BASE.toAffine().x
  const unusual = [compact(wrapped, s), compact(5n, s), compact(generatorX, numberOf(hash) % n)]
  const recoverable = bytesArgument(compact(r, s), ...outOfRange, ...unusual)
  const parse = ({ Signature }, bytes) =>
    major === 1 ? Signature.fromCompact(bytes) : Signature.fromBytes(bytes)
  const recover = (object, bytes, id, ...rest) =>
    parse(object, bytes)
      .addRecoveryBit(id)
      .recoverPublicKey(...rest)
  const ids = [0, 1, 2, 3]

  return [
    simple('sign', message, secretKey, signOptions),
    simple('verify', signature, message, publicKey, verifyOptions),
    {
      method: 'verify',
      slots: [
        only(...everyForm(r, s, recovery), ...everyForm(r, n - s, recovery ^ 1)),
        ...[message, publicKey].map(({ usual }) => only(usual[0])),
        only(...everyVerifyOption),
      ],
      mixed: [0, 3],
    },
    {
      method: 'verify',
      slots: [
        only(...fresh(compact(r, s), compact(other.r, other.s), hex(der(r, s)))),
        ...[message, publicKey].map(({ usual }) => only(usual[0])),
        only(...fresh(...everyMix({ prehash: both }))),
      ],
      mixed: [0, 3],
    },
    crafted(compact, derLike, smallS, 0, hash),
    crafted(der, derLike, smallS, 0, hash),
    crafted(compact, wrapped, s, 2, hash),
    ...[0n, n, 2n ** 256n - 1n].map((edge) => crafted(compact, r, s, 0, bytesOf(edge))),
    ...[1n, n / 2n, n / 2n + 1n].map((edge) => crafted(compact, r, edge, 1, hash)),
    {
      method: 'Signature.recoverPublicKey',
      call: recover,
      slots: [
        recoverable,
        { usual: fresh(0, 1), odd: fresh(2, 3, 4, -1, -0, 0.5, '1', 1n, null, undefined) },
        message,
        extraArgument,
      ],
    },
    {
      method: 'Signature.recoverPublicKey',
      call: recover,
      slots: [only(...fresh(...unusual)), only(...fresh(...ids)), only(...fresh(hash))],
      mixed: [0, 1],
    },
    {
      method: 'recoverPublicKey',
      // noble 1 has it only from 1.9.5, as a preview.
      staysWithNoble: major === 1,
      slots: [
        bytesArgument(
          join([recovery], compact(r, s)),
          ...[...ids, 4].flatMap((id) => unusual.map((bytes) => join([id], bytes))),
        ),
        message,
        {
          usual: fresh(undefined, ...everyMix({ prehash: both })),
          odd: oddOptions('prehash', 'lowS'),
        },
        extraArgument,
      ],
    },
    {
      method: 'Signature',
      staysWithNoble: true,
      slots: [only(...fresh(s, n - s))],
      call({ Signature }, s) {
        const made = new Signature(r, s)
        return [
          made,
          made.addRecoveryBit(1),
          made.normalizeS?.(),
          Signature.fromDER?.(der(r, s)),
          Signature.fromHex?.(hex(der(r, s)), 'der'),
          [made.normalizeS?.() === made, Signature.name, Object.isFrozen(Signature)],
        ]
      },
    },
  ]
}

/** `servesRandomness` is false where a call that brings its own is left to noble. */
function kemCases(noble, servesRandomness) {
  const seed = randomBytes(noble.lengths?.seed ?? 64)
  const keys = noble.keygen(seed.slice())
  const coins = randomBytes(noble.lengths?.msgRand ?? 32)
  const sent = noble.encapsulate(keys.publicKey, coins.slice()).cipherText
  // A coefficient that is not reduced, and for a hybrid a point of zeros.
  const damaged = (bytes) => [bytes.slice().fill(255, 0, 2), bytes.slice().fill(0, -32)]
  const [publicKey, cipherText, secretKey, randomness] = [
    bytesArgument(keys.publicKey, ...damaged(keys.publicKey)),
    bytesArgument(sent, ...damaged(sent)),
    bytesArgument(
      keys.secretKey,
      ...damaged(keys.secretKey),
      keys.secretKey.slice().fill(0, -40, -36),
      noble.keygen(randomBytes(seed.length)).secretKey,
      seed,
    ),
    orAbsent(bytesArgument(coins)),
  ].map(withoutHex)
  if (!servesRandomness) {
    randomness.odd.push(...randomness.usual)
    randomness.usual = fresh(undefined)
  }
  const isCleaned = { usual: fresh(false), odd: fresh(true) }
  const prepared = (name, ...slots) => ({
    method: `prepare().${name}`,
    slots: [isCleaned, ...slots, extraArgument],
    call(object, isCleaned, ...args) {
      const key = object.prepare(keys.publicKey)
      if (isCleaned) key.clean()
      return key[name](...args)
    },
  })
  return [
    simple('keygen', withoutHex(orAbsent(bytesArgument(seed)))),
    simple('getPublicKey', secretKey),
    simple('encapsulate', publicKey, randomness),
    simple('decapsulate', cipherText, secretKey),
    simple('prepare', publicKey),
    prepared('encapsulate', randomness),
    prepared('decapsulate', cipherText, secretKey),
  ]
}

/** By the name of the adapter. Each takes noble's object, its module and its version. */
export const casesOf = {
  sec1Curve: sec1Cases,
  secp256k1Curve: (...args) => [...sec1Cases(...args), ...ecdsaCases(...args)],
  xdhCurve: xdhCases,
  schnorrScheme: schnorrCases,
  mlKem: (noble) => kemCases(noble, true),
  hybridKem: (noble, _, { minor }) => kemCases(noble, minor >= 6),
}
