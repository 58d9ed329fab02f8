/** Opens a saved report. Only the schema's fields are kept, each checked, so it is safe to use. */

import { codedError } from '../../errors.js'
import { decodeText, type FileContent } from '../file-content.js'
import { type Report, reportFormat } from './report.js'
import { checked, isObject, reportSchema } from './schema.js'

export function invalidReport(problem: string): Error {
  return codedError('bad-report', `This is not a valid curvewatt report: ${problem}.`)
}

/** The first broken rule of those that span fields. */
function inconsistency({ basis, scope, results, windows }: Report): string | undefined {
  if (basis !== 'modelled' && scope === undefined) return 'scope is missing'
  const timed = new Set<string | null>()
  for (const [i, { workload, start, end, operations, dropped }] of windows.entries()) {
    if (end < start) return `windows[${i}] ends before it starts`
    if (workload !== null && operations === 0) return `windows[${i}] has no operations`
    if (dropped === undefined) timed.add(workload)
  }
  for (const [i, { workload, energy }] of results.entries()) {
    if (!timed.delete(workload)) return `results[${i}] is a repeat, or has no window`
    if (energy.basis !== basis) return `results[${i}] has another basis than the report`
  }
  return undefined
}

export function parseSaved(content: FileContent): unknown {
  const json = decodeText(content)
  try {
    return JSON.parse(json)
  } catch (error) {
    throw invalidReport(
      /^(workload|paper_id),/.test(json)
        ? 'it is the CSV form, which has no windows. Save the report as JSON'
        : `it is not whole JSON (${(error as Error).message.replace(/\s+/g, ' ')})`,
    )
  }
}

/** Whether `saved` has this format, such as `curvewatt-report/1`. Another version of it throws. */
export function hasFormat(saved: unknown, wanted: string): boolean {
  const format = isObject(saved) ? saved.format : undefined
  if (format === wanted) return true
  if (typeof format !== 'string' || !format.startsWith(wanted.replace(/\d+$/, ''))) return false
  throw codedError(
    'report-version',
    `This report's format is ${JSON.stringify(format)}, and this version reads ${wanted}. Update curvewatt.`,
  )
}

export function requireFormat(saved: unknown, wanted: string): void {
  if (hasFormat(saved, wanted)) return
  const found = isObject(saved) && typeof saved.format === 'string' ? saved.format : undefined
  const instead = found ? `, not ${JSON.stringify(found.slice(0, 40))}` : ''
  throw invalidReport(`its format must be "${wanted}"${instead}`)
}

/** Checks a parsed report. `place` is its path, where it is part of a larger file. */
export function checkReport(saved: unknown, place = ''): Report {
  // Inside a larger file, the schema's message says where the wrong format is.
  if (!hasFormat(saved, reportFormat) && !place) requireFormat(saved, reportFormat)
  const report = checked(reportSchema, saved, place, invalidReport)
  const problem = inconsistency(report)
  if (problem) throw invalidReport(place ? `${place}.${problem}` : problem)
  return report
}

/** Reads a report that was saved as JSON. */
export function readReport(content: FileContent): Report {
  return checkReport(parseSaved(content))
}
