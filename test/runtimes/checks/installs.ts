/** What a user gets from the packed tarball and from a git URL, under Node. */
import { deepStrictEqual, match, ok, strictEqual } from 'node:assert'
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { assertExchangeAndPool, fromGit, fromTarball, pairs } from '../application.js'
import type { Checks } from '../check.js'
import { run } from '../programs.js'

function checksOf(source, application): Checks {
  const node = async (...args) => run(process.execPath, args, { cwd: await application() })
  const command = async (name, args, input = '') => {
    const cwd = await application()
    return run(join(cwd, 'node_modules/.bin', name), args, { cwd, input })
  }
  return {
    async [`${source}: installs one package, and nothing else`]() {
      const names = readdirSync(join(await application(), 'node_modules'))
      deepStrictEqual(
        names.filter((name) => !name.startsWith('.')),
        ['curvewatt'],
      )
    },
    async [`${source}: Node import`]() {
      assertExchangeAndPool(JSON.parse(await node('main.js')))
    },
    async [`${source}: Node require`]() {
      const report = await node('--no-experimental-require-module', 'cjs/main.js')
      assertExchangeAndPool(JSON.parse(report))
    },
    async [`${source}: curvewatt derive and bench`]() {
      const [{ own, peer, secret }] = pairs
      writeFileSync(join(await application(), 'peer.pem'), peer)
      const derive = ['derive', '--key', '-', '--peer', 'peer.pem']
      strictEqual(await command('curvewatt', derive, String(own)), `${secret}\n`)
      const bench = 'bench P-256/derive --meter model --rounds 3 --window 0.05 --json'.split(' ')
      const [result] = JSON.parse(await command('curvewatt', bench)).results
      strictEqual(result.workload, 'P-256/derive')
      ok(result.secondsPerOp.mean > 0)
    },
    async [`${source}: curvewatt-rapl`]() {
      const zone = join(await application(), 'powercap/intel-rapl:0')
      mkdirSync(zone, { recursive: true })
      const files = { name: 'package-0', energy_uj: '123456', max_energy_range_uj: '999999999' }
      for (const [name, text] of Object.entries(files)) writeFileSync(join(zone, name), text)
      const args = ['--powercap-root', 'powercap', '--duration', '0.5']
      match(await command('curvewatt-rapl', args), /package-0.*\n[\d.]+,123456\n/)
    },
  }
}

export const checks = { ...checksOf('tarball', fromTarball), ...checksOf('git URL', fromGit) }
