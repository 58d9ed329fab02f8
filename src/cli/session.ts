/** One measuring command from start to end: its meter, where its tasks run, and what it keeps. */

import { fstatSync, mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Report, Settings } from '../measure/report/report.js'
import { efforts, resolveSettings } from '../measure/report/settings.js'
import {
  fitToMeter,
  measureRunners,
  type RunOptions,
  requireResults,
} from '../measure/run/measure.js'
import { measureRunnersOnBattery } from '../measure/run/measure-battery.js'
import { describeMachine } from '../node/machine.js'
import { meterForRemote, RemoteTasks } from '../node/remote/remote-tasks.js'
import { codeOf, wrongCall } from './failure.js'
import { hostStarter, loadPlan, type Plan } from './loading.js'
import { type MeasuringOptions, settingsOf } from './measuring.js'
import { type EnergySource, openEnergySource } from './meters.js'
import { outputDelivered, printWarning } from './output.js'
import { showProgress, showStatus } from './progress.js'
import { stopOnSignals } from './stopping.js'

export interface Session {
  readonly source: EnergySource
  /** Aborts at Ctrl-C, SIGTERM or SIGHUP. */
  readonly signal: AbortSignal
  /**
   * Measures with the user's options, which override `defaults`. After a signal, or if the meter,
   * a task or the browser fails, it resolves to the finished rounds (`complete` is false) and
   * rejects only if there are none. Print what you have and return: the exit status, and the
   * failure, follow.
   */
  measure(plan: Plan, defaults?: Partial<Settings>): Promise<Report>
}

function warnOfSource(
  { meter, gauge, raplFailure }: EnergySource,
  options: MeasuringOptions,
): void {
  // Most machines have no RAPL, and the output names its basis. The rest can be put right.
  if (raplFailure && codeOf(raplFailure) !== 'rapl-absent') {
    printWarning(`Energy will be modelled. ${raplFailure.message}`)
  }
  if ((meter || gauge) && options.watts !== undefined) {
    printWarning(
      '--watts is for the model, and a meter is in use. --meter model selects the model.',
    )
  }
  if (gauge?.capacityWattHours && options.batteryWh !== undefined) {
    printWarning('The battery states its own capacity, which is used instead of --battery-wh.')
  }
}

function processCount(options: MeasuringOptions, rounds: number, { gauge }: EnergySource): number {
  const { processes, effort } = options
  if (processes === undefined) return gauge ? 1 : Math.min(efforts[effort].processes, rounds)
  if (processes > 1 && gauge) {
    throw wrongCall('A battery measures each workload in one stretch, so it takes no --processes.')
  }
  if (processes <= rounds) return processes
  throw wrongCall(`--processes ${processes} needs as many rounds. Add --rounds ${processes}.`)
}

/** Saves reports that no reader got. The temporary folder may be on another disk than the output. */
function rescue(reports: readonly Report[]): void {
  if (reports.length === 0) return
  try {
    const folder = mkdtempSync(join(tmpdir(), 'curvewatt-saved-'))
    for (const [i, report] of reports.entries()) {
      const path = join(folder, `report-${i + 1}.json`)
      writeFileSync(path, JSON.stringify(report))
      printWarning(`The measurements are saved in ${path}.`)
    }
  } catch (error) {
    printWarning(`The measurements could not be saved elsewhere: ${(error as Error).message}`)
  }
}

/** Opens the meter, runs `body`, and closes it. */
export async function withSession(
  options: MeasuringOptions,
  body: (session: Session) => Promise<void>,
): Promise<void> {
  const source = await openEnergySource(options)
  warnOfSource(source, options)
  const signal = stopOnSignals()
  const reports: Report[] = []
  let failure: unknown
  // This stays until the output is delivered, so that even a second Ctrl-C saves the reports.
  const rescueReports = () => rescue(reports)
  process.once('exit', rescueReports)

  async function measurePlan(plan: Plan, defaults: Partial<Settings> = {}): Promise<Report> {
    if (failure) throw failure
    await outputDelivered()
    const { browser, timeout: timeoutSeconds } = options
    const wanted = { ...defaults, ...settingsOf(options) }
    const settings = resolveSettings(wanted, source.meter !== undefined)
    const processes = processCount(options, settings.rounds, source)
    // The user's code runs apart, where no loop, exit or output of its own can cost the results.
    const remote =
      browser || processes > 1 || plan.modules?.length
        ? new RemoteTasks({ startHost: hostStarter(browser), timeoutSeconds, signal })
        : undefined
    const meter = remote && source.meter ? meterForRemote(source.meter) : source.meter
    const [, slowMeter] = fitToMeter(settings, meter)
    if (slowMeter) printWarning(slowMeter)

    const place = reports.length
    try {
      const { runners, machine } = await loadPlan(plan, remote, signal)
      const shared: RunOptions = {
        ...wanted,
        machine: { ...describeMachine(), ...machine },
        signal,
        onProgress: (progress) => showProgress(progress, plan.label),
        onReport: (report) => {
          reports[place] = report
        },
      }
      const { gauge } = source
      const spread =
        remote && processes > 1 ? { processes, restart: () => remote.restart() } : undefined
      const report = await (gauge
        ? measureRunnersOnBattery(runners, { ...shared, gauge })
        : measureRunners(runners, { ...shared, meter }, spread))
      requireResults(report, runners)
      return report
    } catch (error) {
      const finished = reports[place]
      if (!finished) throw error
      failure = error
      return finished
    } finally {
      showStatus('')
      // A profile that cannot be removed must not cost the report.
      await remote?.close().catch(({ message }: Error) => printWarning(message))
    }
  }

  try {
    await body({ source, signal, measure: measurePlan })
    await outputDelivered()
    // Ctrl-C reaches a whole pipeline, so a reader such as `tee` may end with the output unread.
    const mayBeUnread = signal.aborted && fstatSync(process.stdout.fd).isFIFO()
    if (!mayBeUnread) process.off('exit', rescueReports)
    if (failure && !signal.aborted) throw failure
  } finally {
    showStatus('')
    source.close()
  }
}
