/** The bytes of a C struct whose members need no padding, because the widest come first. */
export function structOf(...members: readonly ArrayBufferView[]): Uint8Array {
  const bytes = members.map(({ buffer }) => new Uint8Array(buffer))
  return Uint8Array.from(bytes.flatMap((member) => [...member]))
}
