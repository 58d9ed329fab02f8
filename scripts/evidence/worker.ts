/** Runs the checks that main.ts sends, under the toolchain's Node, which has relaxed SIMD. */
import { type CheckOutcome, type Job, suites } from './suites.js'

async function judge({ suite, index }: Job): Promise<CheckOutcome> {
  try {
    const check = suites[suite]?.[index]
    if (!check) throw new Error('there is no such check')
    return { passed: true, detail: await check.run() }
  } catch (error) {
    return { passed: false, detail: error instanceof Error ? error.message : String(error) }
  }
}

process.on('message', async (job: Job) => process.send?.(await judge(job)))
process.send?.('ready')
