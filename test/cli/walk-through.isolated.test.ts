import { mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readReport } from '../../src/entries/measure.js'
import { livePowercap } from '../measure/powercap.js'
import { expectWithin } from '../measure/support.js'
import { scratchPath, startProcess } from '../support/cli.js'
import { programPath } from '../support/optional.js'
import { IN_CI } from '../support/sweeps.js'
import { builtCommand } from './support.js'

const hasBrowsers =
  programPath('chromium', 'chromium-browser', 'google-chrome') &&
  programPath('firefox-esr', 'firefox')

/** Only CI has the time to start each browser twice, as publication effort does for two rounds. */
const processes = 2

test.runIf(IN_CI && hasBrowsers)(
  'the study of docs/cli.md runs, against a simulated meter',
  async () => {
    const page = readFileSync(new URL('../../docs/cli.md', import.meta.url), 'utf8')
    const [, commands] = /^## A study\n.*?^```sh\n(.*?)^```/ms.exec(page)
    const { root } = await livePowercap([{ id: 'intel-rapl:0', name: 'package-0', watts: 40 }])
    const shorter = `--effort quick --rounds 2 --processes ${processes} --window 0.2 --timeout 120`
    const script = `set -e
    npx() {
      shift
      if [ "$1" = bench ]; then set -- "$@" ${shorter} --powercap-root "${root}"; fi
      "${process.execPath}" "${builtCommand}" "$@"
    }
    ${commands}`
    const cwd = scratchPath('study')
    mkdirSync(cwd)
    const { status, stdout, stderr } = await startProcess('sh', ['-c', script], { cwd }).done
    expect(status, stderr).toBe(0)
    expect(stdout).toMatch(/^ML-KEM-768\/exchange +[\d.]+× \(/m)

    const read = (name) => readFileSync(join(cwd, name), 'utf8')
    const [chart, latex, markdown] = ['svg', 'tex', 'md'].map((type) => read(`exchanges.${type}`))
    for (const run of ['node', 'chromium', 'firefox']) {
      const { machine, results } = readReport(read(`${run}.json`))
      expect(machine.runtime.toLowerCase()).toContain(run)
      // FIPS 203 gives 1,184 + 1,088 bytes, and the hybrid adds an X25519 key each way.
      expect(results.map(({ bytesSent }) => bytesSent)).toEqual([64, 66, 2272, 2336])
      for (const { energy } of results) expectWithin(energy.watts.mean, 40, 0.3)
      expect(chart).toContain(`ML-KEM-768/exchange (2272 B), ${run}`)
      expect(latex).toContain(`ML-KEM-768/exchange & ${run} & 2272 B`)
      expect(markdown).toMatch(
        new RegExp(`^\\| ML-KEM-768/exchange \\| ${run} .* 2\\.27 mJ \\|`, 'm'),
      )
    }
    for (const output of [chart, latex, markdown])
      expect(output).toContain('measured (package) by RAPL')
  },
)
