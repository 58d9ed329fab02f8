import { text } from 'node:stream/consumers'
import { describe, expect, onTestFinished, test } from 'vitest'
import { readReport } from '../../../src/entries/measure.js'
import { launchBrowser } from '../../../src/node/browser/launch.js'
import { servePage } from '../../../src/node/browser/page-server.js'
import { readPage } from '../../../src/node/demo-files.js'
import { IN_CI } from '../../support/sweeps.js'
import { pageFolder } from '../browser.js'
import { storedText } from '../made-up.js'

describe.runIf(IN_CI)('The main path', () => {
  test.each(['firefox', 'webkit'])(
    'in %s: run, reload, download, reopen, see each view, rename, remove and restore',
    async (name) => {
      const files = new Map(readPage(pageFolder))
      const index = files.get('/')
      const driver = `<script type="module">${storedText('main-path.js')}</script>`
      files.set('/', { ...index, body: `${index.body}${driver}` })
      let finish = (_seen) => {}
      const outcome = new Promise((resolve) => {
        finish = resolve
      })
      const server = await servePage(async (path, request, response) => {
        if (path === '/outcome') finish(JSON.parse(await text(request)))
        const file = files.get(path)
        response.writeHead(file ? 200 : 404, { 'Content-Type': file?.type ?? '' }).end(file?.body)
      })
      onTestFinished(server.close)
      const browser = await launchBrowser(
        name,
        `${server.url}#preset=post-quantum&rounds=2&window=0.02`,
      )
      onTestFinished(browser.close)
      browser.lost.addEventListener('abort', () =>
        finish({ problems: [browser.lost.reason.message] }),
      )

      const seen = await outcome
      expect(seen.problems).toEqual([])
      expect(seen.restored).toBe(seen.live)
      expect(seen.names).toEqual(['Renamed', 'Classical against post-quantum'])
      expect(seen.colours).toBeGreaterThan(20)
      expect(readReport(seen.json).results.map(({ workload }) => workload)).toEqual(
        expect.arrayContaining([
          'X25519/exchange',
          'ML-KEM-768/exchange',
          'MLKEM768-X25519/exchange',
        ]),
      )
      expect(seen.svg).toContain(name === 'firefox' ? 'Firefox' : 'Safari')
      expect(seen.pngBytes).toBeGreaterThan(20_000)
    },
  )
})
