/** Measures every race in one engine, over fresh processes or browsers, with the native peers beside it. */
import { resolve } from 'node:path'
import { childCommand } from '../../src/cli/loading.js'
import { showProgress, showStatus } from '../../src/cli/progress.js'
import { isCodedError } from '../../src/errors.js'
import type { Report } from '../../src/measure/report/report.js'
import { measureRunners } from '../../src/measure/run/measure.js'
import type { Runner } from '../../src/measure/run/runner.js'
import { describeMachine } from '../../src/node/machine.js'
import { startBrowserHost } from '../../src/node/remote/browser-host.js'
import { startChildHost } from '../../src/node/remote/child-host.js'
import { PageFiles } from '../../src/node/remote/page-files.js'
import { RemoteTasks } from '../../src/node/remote/remote-tasks.js'
import { firstCallRunner } from './first-call.js'
import { withoutInterruptions } from './interruptions.js'
import { writeProgram } from './program.js'
import { operationOf } from './race.js'
import type { Choice } from './tasks.js'

export const engines = ['node', 'chromium', 'firefox'] as const
export type Engine = (typeof engines)[number]

export interface Plan extends Choice {
  readonly against?: string
  readonly processes: number
  /** In each process. */
  readonly rounds: number
  /** The bundles of real packages' jobs. */
  readonly bundles: readonly string[]
  /** What the report should record beside the machine. */
  readonly facts: Report['machine']
  readonly signal: AbortSignal
}

/** Short, so that an operation's rivals have all run before the machine's pace changes. */
const WINDOW_SECONDS = 0.003

/**
 * For each contestant in each process. The whole run has time for only one slice of warm-up, which
 * is enough for its kernels. Real packages and the lab, which run apart, take longer to settle.
 */
const warmUpSeconds = (contestants: number) => (contestants > 100 ? 0.01 : 0.06)

function remoteIn(engine: Engine, signal: AbortSignal): RemoteTasks {
  const options = { timeoutSeconds: 120, signal }
  if (engine === 'node') {
    const args = [resolve('dist/bin/curvewatt.js'), childCommand]
    return new RemoteTasks({ ...options, startHost: () => startChildHost(args) })
  }
  const files = new PageFiles(resolve('dist/esm'))
  return new RemoteTasks({ ...options, startHost: () => startBrowserHost(engine, files) })
}

function noneIfUnwanted(error: unknown): Runner[] {
  if (isCodedError(error) && error.code === 'no-contestants') return []
  throw error
}

/** The engine's report, or nothing if no race there has a subject that the plan wants. */
export async function measureIn(engine: Engine, plan: Plan): Promise<Report | undefined> {
  const { processes, signal } = plan
  const [inEngine, beside] = [remoteIn(engine, signal), remoteIn('node', signal)]
  try {
    const module = await writeProgram(engine === 'node' ? 'node' : 'browser', plan, plan.bundles)
    const nativeModule = await writeProgram('native', plan)
    const [machine] = await Promise.all([inEngine.start(), beside.start()])
    const runners = [
      ...(await inEngine.load({ module }).catch(noneIfUnwanted)),
      ...(await beside.load({ module: nativeModule }).catch(noneIfUnwanted)),
    ]
    if (runners.length === 0) return undefined
    const restart = async () => void (await Promise.all([inEngine.restart(), beside.restart()]))
    const report = await measureRunners(
      runners,
      {
        rounds: processes * plan.rounds,
        windowSeconds: WINDOW_SECONDS,
        warmUpSeconds: warmUpSeconds(runners.length),
        groupOf: operationOf,
        machine: { ...describeMachine(), ...machine, ...plan.facts },
        signal,
        onProgress: (progress) => showProgress(progress, engine),
      },
      { processes, restart },
    )
    return withoutInterruptions(report)
  } finally {
    showStatus('')
    await Promise.all([inEngine.close(), beside.close()])
  }
}

/** Each round is a launch of the browser. */
export async function measureFirstCall(
  browser: Exclude<Engine, 'node'>,
  { processes: rounds, signal }: Plan,
): Promise<Report> {
  const machine = { ...describeMachine(), runtime: browser }
  return measureRunners([await firstCallRunner(browser)], { rounds, machine, signal })
}
