import { inflateSync, strToU8 } from 'fflate'
import type { Bytes } from '../runtime/bytes.js'

/** A module that the build has deflated, which makes it a third of its usual size. */
export const unpack = (base64: string): Bytes => inflateSync(strToU8(atob(base64), true)) as Bytes
