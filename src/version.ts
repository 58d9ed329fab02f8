/** The `version` of package.json, which reports record. A test keeps the two equal. */
export const packageVersion = '0.2.0'
