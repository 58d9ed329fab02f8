/** What a pool and its workers say to each other. A worker has one task at a time. */
import type { BackendChoice } from '../../runtime/backend.js'
import type { Bytes } from '../../runtime/bytes.js'
import type { Form } from '../common/layout.js'
import type { CurveModules } from '../common/loader.js'

/**
 * Both sides state their `abiVersion`, since a self-hosted worker script may be left over from
 * another release, whose modules have another layout.
 */
interface Versioned {
  readonly version: string
}

export interface WorkerTask extends Versioned {
  readonly curve: string
  /** Sent with a worker's first task on this curve. */
  readonly builds?: CurveModules
  readonly backend: BackendChoice
  readonly secretKey: Bytes
  readonly cofactor: boolean
  readonly output: Form
  /** As `multiplyRecords` takes them. */
  readonly records: Bytes
}

/** The task's records with their products in them, or an error. */
export type Reply = Versioned &
  ({ readonly records: Bytes } | { readonly code: string; readonly message: string })

/** Others post on a worker's channel too: under `node --watch`, Node reports each file it loads. */
export function isReply(message: unknown): message is Reply {
  if (typeof message !== 'object' || message === null) return false
  return 'version' in message && ('records' in message || 'code' in message)
}
