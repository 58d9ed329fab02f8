import { assertBytes } from '../../runtime/bytes.js'
import { randomBytes } from '../../runtime/random.js'

/** Calls `use` with the caller's bytes or, without any, with random ones that it then erases. */
export function withRandomness<Result>(
  given: Uint8Array | undefined,
  what: string,
  length: number,
  use: (bytes: Uint8Array) => Result,
): Result {
  if (given !== undefined) {
    assertBytes(given, what, length)
    return use(given)
  }
  const drawn = randomBytes(length)
  try {
    return use(drawn)
  } finally {
    drawn.fill(0)
  }
}
