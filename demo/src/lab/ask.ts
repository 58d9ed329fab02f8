/** Puts the Lab's questions to a worker, which is ended if it takes too long or is overtaken. */

import { useEffect, useMemo, useState } from 'preact/hooks'
import workerUrl from 'worker-url'
import type { FromWorker, ToWorker } from '../run/protocol.js'
import type { Answer, Input, Output, Topic } from './worker/answers.js'

const patienceSeconds = 60
/** Typing does not start a check at every key. */
const typingMs = 120

/** The library's words name its functions and options, for which the page has controls. */
export const forVisitors = (problem: string) =>
  problem.replace(/ checkFormula[^.]*\.| or that option(?=,)/g, '')

class Asker {
  #worker: Worker | undefined
  /** Set while a question is open. */
  #deadline: ReturnType<typeof setTimeout> | undefined

  /** A question that is still open is dropped, and never answered. */
  ask<Of extends Topic>(topic: Of, input: Input<Of>): Promise<Answer<Output<Of>>> {
    if (this.#deadline) this.stop()
    const worker = this.#worker ?? new Worker(workerUrl, { type: 'module' })
    this.#worker = worker
    return new Promise((resolve) => {
      const fail = (problem: string) => {
        this.stop()
        resolve({ problem })
      }
      const tooLong = `This took more than ${patienceSeconds} s, and was stopped.`
      this.#deadline = setTimeout(fail, 1000 * patienceSeconds, tooLong)
      worker.onerror = () => fail('The worker could not be loaded. Is the server still running?')
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (data.kind === 'failed') fail(data.message)
        if (data.kind !== 'answer') return
        clearTimeout(this.#deadline)
        this.#deadline = undefined
        const answer = data.answer as Answer<Output<Of>>
        resolve({ ...answer, problem: answer.problem && forVisitors(answer.problem) })
      }
      worker.postMessage({ kind: 'ask', question: { topic, input } } satisfies ToWorker)
    })
  }

  stop(): void {
    clearTimeout(this.#deadline)
    this.#worker?.terminate()
    this.#worker = this.#deadline = undefined
  }
}

export function askOnce<Of extends Topic>(topic: Of, input: Input<Of>) {
  const asker = new Asker()
  return asker.ask(topic, input).finally(() => asker.stop())
}

export type Latest<Value> = Answer<Value> & {
  /** Whether this still answers an earlier question, or none. */
  readonly isStale: boolean
}

/** The latest answer, asked for again whenever `input` changes. No input asks nothing. */
export function useAnswer<Of extends Topic>(topic: Of, input?: Input<Of>): Latest<Output<Of>> {
  const asker = useMemo(() => new Asker(), [])
  const [latest, setLatest] = useState<Answer<Output<Of>> & { key?: string }>({})
  const key = JSON.stringify(input)
  useEffect(() => () => asker.stop(), [])
  useEffect(() => {
    if (input === undefined) return undefined
    const ask = async () => setLatest({ ...(await asker.ask(topic, input)), key })
    const timer = setTimeout(ask, latest.key === undefined ? 0 : typingMs)
    return () => clearTimeout(timer)
  }, [key])
  return input === undefined ? { isStale: false } : { ...latest, isStale: latest.key !== key }
}
