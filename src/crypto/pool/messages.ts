/** What a pool and its workers say to each other. A worker has one task at a time. */
import type { BackendChoice } from '../../runtime/backend.js'
import type { Bytes } from '../../runtime/bytes.js'
import type { CurveModules } from '../exchange/loader.js'

export interface Task {
  readonly curve: string
  /** Sent with a worker's first task on this curve. */
  readonly modules?: CurveModules
  readonly backend: BackendChoice
  readonly secretKey: Bytes
  readonly cofactor: boolean
  /** One tag per point, and its bytes without the prefix at a stride of two field elements. */
  readonly tags: Bytes
  readonly points: Bytes
}

export type Reply =
  /** One field element per point in `secrets`; `valid` has 1 for each that counts. */
  | { readonly secrets: Bytes; readonly valid: Bytes }
  | { readonly code: string; readonly message: string }

/** Others post on a worker's channel too: under `node --watch`, Node reports each file it loads. */
export function isReply(message: unknown): message is Reply {
  if (typeof message !== 'object' || message === null) return false
  return ('secrets' in message && 'valid' in message) || ('code' in message && 'message' in message)
}
