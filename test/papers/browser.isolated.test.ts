import { fileURLToPath } from 'node:url'
import { buildSync } from 'esbuild'
import { chromium } from 'playwright'
import { expect, test } from 'vitest'
import { papers } from '../../src/entries/papers.js'
import { programPath } from '../support/optional.js'
import { IN_CI } from '../support/sweeps.js'

const executablePath = programPath('chromium', 'chromium-browser', 'google-chrome')

const contents = `
import { measure } from './measure.js'
import { papers } from './papers.js'
import { loadWorkloads } from './workloads.js'

async function reproduce() {
  const found = {}
  for (const paper of papers) {
    const options = { rounds: 2, windowSeconds: 0.005, warmUpSeconds: 0 }
    const report = await measure(await loadWorkloads(paper.workloads()), options)
    found[paper.id] = { report, findings: await paper.judge(report) }
  }
  return found
}
reproduce().then(postMessage, (error) => postMessage({ error: error.stack }))
`

test.runIf(IN_CI && executablePath)(
  'a Worker runs every paper, and judges as Node does',
  async () => {
    const stdin = {
      contents,
      resolveDir: fileURLToPath(new URL('../../src/entries', import.meta.url)),
    }
    const [{ text }] = buildSync({
      stdin,
      bundle: true,
      platform: 'browser',
      write: false,
    }).outputFiles
    const browser = await chromium.launch({ executablePath })
    try {
      const found = await (await browser.newPage()).evaluate((code) => {
        const thread = new Worker(URL.createObjectURL(new Blob([code])))
        return new Promise((resolve) => {
          thread.onmessage = thread.onerror = ({ data, message }) =>
            resolve(data ?? { error: message })
        })
      }, text)
      expect(found.error).toBeUndefined()
      const shown = ({ claims }) => claims.map(({ id, here, verdict }) => [id, here, verdict])
      for (const paper of papers) {
        const { report, findings } = found[paper.id]
        expect(report.results).toHaveLength(paper.workloads().length)
        expect(shown(findings)).toEqual(shown(await paper.judge(report)))
      }
    } finally {
      await browser.close()
    }
  },
)
