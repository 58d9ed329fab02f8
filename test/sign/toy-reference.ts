/**
 * BIP-340, RFC 6979 and ECDSA on a toy curve, written from the standards. The whole group is a
 * table, so a point is its own discrete logarithm, and sums of points are sums of numbers.
 */
import { createHash, createHmac } from 'node:crypto'

export const twoBytes = (...values) => Buffer.from(values.flatMap((v) => [v >> 8, v & 255]))

const sha256 = (...parts) => createHash('sha256').update(Buffer.concat(parts)).digest()
const hmac = (key, ...parts) => createHmac('sha256', key).update(Buffer.concat(parts)).digest()

function taggedHash(name, ...parts) {
  const tag = sha256(Buffer.from(`BIP0340/${name}`))
  return sha256(tag, tag, ...parts)
}

const modulo = (value, modulus) => ((value % modulus) + modulus) % modulus

function inverse(value, prime) {
  return value === 1 ? 1 : modulo(-Math.floor(prime / value) * inverse(prime % value, prime), prime)
}

export function toyReference(curve) {
  const [p, n, gx, gy] = [curve.field.p, curve.n, curve.gx, curve.gy].map(Number)
  /** `points[k]` is k·G. */
  const points = [null, [gx, gy]]
  while (points.length < n) {
    const [x, y] = points.at(-1)
    const [rise, run] = x === gx ? [3 * x * x, 2 * y] : [y - gy, x - gx]
    const slope = modulo(rise * inverse(modulo(run, p), p), p)
    const nextX = modulo(slope * slope - x - gx, p)
    points.push([nextX, modulo(slope * (x - nextX) - y, p)])
  }
  const evenLogs = new Map(points.flatMap((xy, k) => (xy && xy[1] % 2 === 0 ? [[xy[0], k]] : [])))
  const over = (top, bottom) => modulo(top * inverse(bottom, n), n)
  const scalarOf = (digest) => Number(BigInt(`0x${digest.toString('hex')}`) % curve.n)
  const challenge = (r, key, message) =>
    scalarOf(taggedHash('challenge', twoBytes(r, key), message))

  /** The one s that makes (r, s) a signature, if there is any. */
  function schnorrS(r, key, message) {
    if (!evenLogs.has(r) || !evenLogs.has(key)) return undefined
    return (evenLogs.get(r) + challenge(r, key, message) * evenLogs.get(key)) % n
  }

  function schnorrSign(message, secret, aux) {
    const [key] = points[secret]
    const masked = twoBytes(evenLogs.get(key) ^ taggedHash('aux', aux).readUint16BE())
    const nonce = scalarOf(taggedHash('nonce', masked, twoBytes(key), message))
    return nonce === 0
      ? undefined
      : twoBytes(points[nonce][0], schnorrS(points[nonce][0], key, message))
  }

  function ecdsaWithNonce(hash, secret, nonce) {
    const r = points[nonce][0] % n
    return [r, over(hash + r * secret, nonce)]
  }

  function ecdsaSign(hash, secret, extra = Buffer.alloc(0)) {
    let [key, value] = [Buffer.alloc(32), Buffer.alloc(32, 1)]
    function update(...input) {
      key = hmac(key, value, ...input)
      value = hmac(key, value)
    }
    for (const separator of [0, 1]) update(Buffer.of(separator), twoBytes(secret, hash % n), extra)
    for (; ; update(Buffer.of(0))) {
      value = hmac(key, value)
      const nonce = value.readUint16BE()
      if (!points[nonce]) continue
      const [r, s] = ecdsaWithNonce(hash, secret, nonce)
      if (r === 0 || s === 0) continue
      const [x, y] = points[2 * s > n ? n - nonce : nonce]
      return { signature: twoBytes(r, Math.min(s, n - s)), recoveryId: (y % 2) + (x >= n ? 2 : 0) }
    }
  }

  const inRange = (...values) => values.every((value) => value > 0 && value < n)

  const ecdsaHolds = (r, s, hash, secret) =>
    inRange(r, s) && points[over(hash + r * secret, s)]?.[0] % n === r

  /** The public key as [x, y], if there is one. */
  function recover(r, s, hash, recoveryId) {
    const nonce = evenLogs.get(r + (recoveryId >> 1) * n)
    if (!inRange(r, s) || !nonce) return null
    return points[over(s * (recoveryId & 1 ? -nonce : nonce) - hash, r)]
  }

  return {
    p,
    n,
    points,
    evenLogs,
    over,
    schnorrS,
    schnorrSign,
    ecdsaWithNonce,
    ecdsaSign,
    ecdsaHolds,
    recover,
  }
}
