import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'

/**
 * The text of a file: UTF-8, or what its byte order mark says. A byte that is not UTF-8, such as a
 * Latin-1 `°`, becomes U+FFFD. The library also works in Jest's jsdom, which has no TextDecoder.
 */
export const textOf = (bytes: Uint8Array): string => legacyHookDecode(bytes)

/** UTF-16 with no byte order mark reads as its ASCII characters, with one NUL beside each. */
export const skipNuls = (text: string): string => text.replace(/(?<!\0)\0(?!\0)/g, '')
