export const toHex = (bytes) => Array.from(bytes, (b) => b.toString(16).padStart(2, '0')).join('')

export const fromHex = (hex) =>
  Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16))

/** Big-endian, at a fixed length. */
export const toBytes = (value, length) => fromHex(value.toString(16).padStart(2 * length, '0'))

export const toBigInt = (bytes) => BigInt(`0x${toHex(bytes)}`)

/** The error that a call throws. */
export function thrownBy(call) {
  try {
    call()
  } catch (error) {
    return error
  }
  throw new Error('The call did not throw')
}
