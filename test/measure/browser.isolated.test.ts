import { fileURLToPath } from 'node:url'
import { buildSync } from 'esbuild'
import { chromium } from 'playwright'
import { expect, test } from 'vitest'
import { programPath } from '../support/optional.js'

const executablePath = programPath('chromium', 'chromium-browser', 'google-chrome')

const worker = `
import { measure, readReport, readTrace, reportToCsv } from './measure.js'
import { loadWorkloads, selectWorkloads } from './workloads.js'

const controller = new AbortController()
onmessage = () => controller.abort()
loadWorkloads(selectWorkloads(['P-256/derive']))
  .then((tasks) =>
    measure(tasks, { rounds: 1e6, signal: controller.signal, onReport: () => postMessage('round') }),
  )
  .then((report) =>
    postMessage({
      report: readReport(new TextEncoder().encode(JSON.stringify(report))),
      csv: reportToCsv(report),
      trace: readTrace('Delta,Time,CPU_ENERGY (J)\\n0,1000,"1,5"\\n0,3000,"9,5"\\n'),
    }),
  )
  .catch((error) => postMessage({ error: error.stack }))
`

test.skipIf(!executablePath)('runs in a Worker, where a message can cancel it', async () => {
  const resolveDir = fileURLToPath(new URL('../../src/entries', import.meta.url))
  const stdin = { contents: worker, resolveDir }
  const { outputFiles } = buildSync({ stdin, bundle: true, platform: 'browser', write: false })
  const browser = await chromium.launch({ executablePath })
  try {
    const page = await browser.newPage()
    const result = await page.evaluate((code) => {
      const thread = new Worker(URL.createObjectURL(new Blob([code])))
      return new Promise((resolve) => {
        thread.onerror = ({ message }) => resolve({ error: message })
        thread.onmessage = ({ data }) =>
          data === 'round' ? thread.postMessage('stop') : resolve(data)
      })
    }, outputFiles[0].text)
    expect(result).toMatchObject({
      report: { complete: false, machine: { runtime: expect.stringContaining('Chrome') } },
      csv: expect.stringContaining('\nP-256/derive,'),
      trace: { joules: 8, seconds: 2 },
    })
  } finally {
    await browser.close()
  }
})
