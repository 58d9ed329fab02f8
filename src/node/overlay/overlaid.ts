type Method = (...args: unknown[]) => unknown

/**
 * A copy of one of noble's objects, with our method in place of each of its own that we have too.
 * A call stays with noble unless its arguments are plain bytes and flags, the kernels can run, and
 * they accept the input. So hex strings, points, and every error about an input are as they were.
 *
 * This is the one part of the overlay that runs in the application. The build turns it into text,
 * which is written into each stand-in module.
 */
export default function overlaid(
  noble: Record<string, unknown>,
  ours: Record<string, unknown>,
  isSupported: () => boolean,
): object {
  const members = Object.getOwnPropertyDescriptors(noble)
  const isPlain = (value: unknown) =>
    value instanceof Uint8Array || typeof value === 'boolean' || value === undefined
  let canRun: boolean | undefined
  for (const name of Object.keys(ours)) {
    const [slow, fast] = [members[name]?.value as Method, ours[name] as Method]
    if (typeof slow !== 'function' || typeof fast !== 'function') continue
    const value: Method = (...args) => {
      canRun ??= isSupported()
      if (canRun && args.every(isPlain)) {
        try {
          return fast(...args)
        } catch (error) {
          if (!(error instanceof TypeError || error instanceof RangeError)) throw error
        }
      }
      return slow.apply(noble, args)
    }
    members[name] = { ...members[name], value }
  }
  const copy = Object.create(Object.getPrototypeOf(noble), members)
  return Object.isFrozen(noble) ? Object.freeze(copy) : copy
}
