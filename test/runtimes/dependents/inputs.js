/** What the jobs work on. Each file in jobs/ has a `prepare`, which gives a function that does one job. */
export const secretKey = new Uint8Array(32).fill(7)
export const hexKey = `0x${'07'.repeat(32)}`
export const hello = new TextEncoder().encode('hello')
export const textOf = (bytes) => new TextDecoder().decode(bytes)
