/** `keygenMany`: randomness drawn in bulk, and public keys that share their inversions. */
import { codedError } from '../../errors.js'
import { wholeNumber } from '../../options.js'
import { type Bytes, isAllZero, typeName } from '../../runtime/bytes.js'
import { randomBytes } from '../../runtime/random.js'
import { BATCH_CAPACITY, type Form } from '../common/layout.js'
import type { KeyPair } from '../common/types.js'
import { type Kernel, unwrapEach } from './abi.js'
import { publicKeysOf } from './fixed-abi.js'

/** This many pairs take about 50 MB of JavaScript's heap. Running out of it would end the process. */
const MOST_KEYS = 100_000

function assertCount(count: unknown): void {
  if (typeof count !== 'number') {
    throw codedError('wrong-type', `The count must be a number, not ${typeName(count)}.`, TypeError)
  }
  wholeNumber('The count', count, 0, MOST_KEYS)
}

/** `accept` is as in `randomBytes`: it says which draws are secret keys. */
export function keygenMany(
  name: string,
  kernel: Kernel,
  count: number,
  form: Form,
  accept?: (draw: Bytes) => boolean,
): KeyPair[] {
  assertCount(count)
  const size = kernel.fieldBytes
  const secretKeys: Bytes[] = []
  while (secretKeys.length < count) {
    // getRandomValues gives at most 65,536 bytes at a time.
    const bulk = randomBytes(size * Math.min(count - secretKeys.length, BATCH_CAPACITY))
    for (let start = 0; start < bulk.length; start += size) {
      const draw = bulk.slice(start, start + size)
      // A source that stops filling part of the way leaves zeros, which X25519 would take for a key.
      const isKey = !isAllZero(draw) && (!accept || accept(draw))
      secretKeys.push(isKey ? draw : randomBytes(size, accept))
    }
    bulk.fill(0)
  }
  return unwrapEach(name, publicKeysOf(kernel, secretKeys, form)).map((publicKey, index) => ({
    secretKey: secretKeys[index] as Bytes,
    publicKey,
  }))
}
