import { inflateSync, strToU8 } from 'fflate'
import type { Bytes } from '../runtime/bytes.js'

/** A module that the build has deflated, which makes it a fifth of its size in hex. */
export const unpack = (base64: string): Bytes => inflateSync(strToU8(atob(base64), true)) as Bytes
