/** The same data with each bigint as a string of decimal digits, which JSON can hold. */
export const withStrings = (data: unknown): unknown =>
  JSON.parse(JSON.stringify(data, (_, value) => (typeof value === 'bigint' ? `${value}` : value)))
