import type { Report } from '../../measure/report/report.js'
import type { Answers, Reply, Request } from '../../study/remote/protocol.js'

/** One child process or browser that runs tasks. */
export interface Host {
  /** The subject of an error message, such as `Firefox`. */
  readonly title: string
  /** Aborts, with the error to show, if it ends by itself. */
  readonly lost: AbortSignal
  /** How long it stays busy with its own start after it first answers. */
  readonly settleSeconds: number
  /** Never settles if the host is lost or hangs. */
  send(request: Request): Promise<Reply>
  /** The URL from which it can import the module at this absolute path. */
  moduleUrl(path: string): Promise<string>
  /** What to add to the message of a module that it could not import. */
  importAdvice(): string
  /** What a report should record of it. */
  facts(described: Answers['describe']): Promise<Report['machine']>
  close(): Promise<void>
}
