/** One program in two processes, of which one runs under `curvewatt/register`. They take turns. */
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { APPLICATION, registerJob, subjectOf } from '../overlay-jobs.js'
import type { Contestant, Entrants } from '../race.js'

/** Enough that the two messages between the processes, which are timed too, add little. */
const JOBS_PER_TURN = 50

async function inProcess(who: string, execArgv: string[]): Promise<Contestant> {
  const child = fork('serve-job.js', [registerJob.file], { cwd: APPLICATION, execArgv })
  child.on('exit', () => child.emit('error', new Error(`The process of ${who} ended.`)))
  child.unref()
  // Between turns nothing keeps this process alive, and the child ends with it.
  async function reply(): Promise<unknown> {
    child.channel?.ref()
    const [message] = await once(child, 'message')
    child.channel?.unref()
    return message
  }
  await reply()
  return {
    id: `${registerJob.operation}: ${who}`,
    operations: JOBS_PER_TURN,
    async run() {
      child.send(JOBS_PER_TURN)
      if ((await reply()) !== true) throw new Error(`${who} refuses a valid event`)
    },
  }
}

const entrants: Entrants = async ({ wants }) =>
  wants(subjectOf(registerJob))
    ? [
        await inProcess('curvewatt', ['--import', 'curvewatt/register']),
        await inProcess('unchanged', []),
      ]
    : []

export default entrants
