/** A scalar as people type it, or the reason why it is none. */
export function parseScalar(typed: string, mostBits: number): { k?: bigint; problem?: string } {
  const digits = typed.replace(/[\s_]/g, '')
  if (!/^(\d+|0x[\da-f]+|0b[01]+)$/i.test(digits)) {
    return { problem: 'Type a whole number: decimal, hex after 0x, or binary after 0b.' }
  }
  const k = BigInt(digits)
  return k >> BigInt(mostBits)
    ? { problem: `The scalar may have ${mostBits} bits at most.` }
    : { k }
}
