import type { Command } from 'commander'
import type { Settings } from '../../measure/report/report.js'
import { getPaper, papers, timeOnlySettings } from '../../study/papers/all.js'
import {
  makeReproduction,
  type ReproducedPaper,
  type Reproduction,
  reproducePaper,
} from '../../study/papers/reproduction.js'
import type { Paper } from '../../study/papers/types.js'
import { wrongCall } from '../failure.js'
import { addMeasuringOptions, type FormatOptions, type MeasuringOptions } from '../measuring.js'
import { print, printFile, printJson, printWarning } from '../output.js'
import { formatReproduction, formatSummary, reproductionsToCsv } from '../print-findings.js'
import { warnOfReport } from '../print-report.js'
import { logStage, showStatus } from '../progress.js'
import { type Session, withSession } from '../session.js'

const choices = () => `${papers.map(({ id }) => id).join(', ')} or all`

function choosePapers(name: string): readonly Paper[] {
  if (name.toLowerCase() === 'all') return papers
  try {
    return [getPaper(name)]
  } catch {
    throw wrongCall(`There is no paper ${JSON.stringify(name)}. Name ${choices()}.`)
  }
}

function defaultsFor(options: MeasuringOptions, { source }: Session): Partial<Settings> {
  const metered = source.meter !== undefined || source.gauge !== undefined
  return options.effort === 'quick' && !metered && options.window === undefined
    ? timeOnlySettings
    : {}
}

function printEnd(reproduction: Reproduction, { json, csv }: FormatOptions): void {
  if (json) printJson(reproduction)
  else if (csv) printFile(reproductionsToCsv(reproduction.papers))
  else print(formatSummary(reproduction.papers))
}

/** One charge is too little for all the papers. */
function warnOfBattery(chosen: readonly Paper[]): void {
  const count = chosen.flatMap((paper) => paper.workloads()).length
  const slow = `A battery takes minutes for each of these ${count} workloads.`
  if (chosen.length > 1) throw wrongCall(`${slow} Name one paper.`)
  printWarning(slow)
}

async function reproduce(name: string, options: MeasuringOptions): Promise<void> {
  const chosen = choosePapers(name)
  await withSession(options, async (session) => {
    if (session.source.gauge) warnOfBattery(chosen)
    const defaults = defaultsFor(options, session)
    const done: ReproducedPaper[] = []
    try {
      for (const [place, paper] of chosen.entries()) {
        const label = chosen.length > 1 ? `${paper.id} ${place + 1}/${chosen.length}` : paper.id
        logStage(`measuring ${label}`)
        const report = await session.measure(
          { entries: paper.workloads(), paper: paper.id, label },
          defaults,
        )
        const reproduction = await reproducePaper(paper, report)
        done.push(reproduction)
        if (!options.json && !options.csv) print(`${formatReproduction(reproduction)}\n\n`)
        warnOfReport(report)
        if (!report.complete) break
      }
    } catch (error) {
      if (!session.signal.aborted || done.length === 0) throw error
    } finally {
      // The papers that were measured are printed, whatever stopped the next one.
      showStatus('')
      const skipped = chosen.slice(done.length).map(({ id }) => id)
      if (done.length > 0) printEnd(makeReproduction(done, { planned: chosen.length }), options)
      if (done.length > 0 && skipped.length > 0)
        printWarning(`Not measured: ${skipped.join(', ')}.`)
    }
  })
}

export function registerReproduce(program: Command): void {
  const command = program
    .command('reproduce')
    .description("repeat a paper's experiment on this machine, and judge each of its claims")
    .argument('<paper>', choices())
  addMeasuringOptions(command).action(reproduce)
}
