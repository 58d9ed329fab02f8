/** Everything that commit ad68f42 offers is still in dist. Additions pass. */
import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { livePowercap } from '../measure/powercap.js'
import { startProcess } from '../support/cli.js'
import { root, storedJson } from './support.js'
import { exportFacts, flagFacts, run, typeFacts } from './surface.js'

const released = storedJson('surface.json')
const entries = Object.keys(released.entries)
const lost = (promised, present) => promised.filter((fact) => !present.includes(fact))

/** Evaluates `expression` for each entry's `specifier`, where Node resolves the package by its name. */
function inPackage(expression, ...flags) {
  const script = `
    import { createRequire } from 'node:module'
    import { exportFacts } from '${new URL('surface.js', import.meta.url)}'
    const require = createRequire(import.meta.url)
    const results = {}
    for (const entry of ${JSON.stringify(entries)}) {
      const specifier = entry === 'index' ? 'curvewatt' : 'curvewatt/' + entry
      results[entry] = ${expression}
    }
    console.log(JSON.stringify(results))`
  const args = [...flags, '--input-type=module', '--eval', script]
  return JSON.parse(execFileSync(process.execPath, args, { cwd: root, encoding: 'utf8' }))
}

describe('the entries', () => {
  test.each(['await import', 'require'])('keep every export and member, by %s', (loader) => {
    const present = inPackage(`exportFacts(${loader}(specifier))`)
    for (const entry of entries) {
      expect(lost(released.entries[entry].values, present[entry]), entry).toEqual([])
    }
  })

  test.each(['d.ts', 'd.cts'])('keep every type, in %s', (extension) => {
    for (const entry of entries) {
      const present = typeFacts(join(root, `dist/types/entries/${entry}.${extension}`))
      expect(lost(released.entries[entry].types, present), entry).toEqual([])
    }
  })

  test('keep their builds for workerd', () => {
    const urls = inPackage('import.meta.resolve(specifier)', '--conditions=workerd')
    for (const url of Object.values(urls)) {
      expect([url.includes('/workerd/'), existsSync(new URL(url))], url).toEqual([true, true])
    }
  })

  test('a member that is gone or has changed is noticed, and a new one is not', () => {
    const promised = exportFacts({ curve: { keygen() {}, lengths: { seed: 48 } } })
    const present = exportFacts({ curve: { prepare() {}, lengths: { seed: 32 } } })
    expect(lost(promised, present)).toEqual(['curve.keygen: function', 'curve.lengths.seed = 48'])
  })
})

test('the files that the docs and the manifest name are in place', () => {
  const { bin, exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
  const programs = {
    curvewatt: 'dist/bin/curvewatt.js',
    'curvewatt-rapl': 'dist/bin/curvewatt-rapl.js',
  }
  expect(bin).toMatchObject(programs)
  expect(exports['./package.json']).toBe('./package.json')
  const files = [
    ...Object.values(programs),
    ...entries.map((entry) => `dist/esm/${entry}.js`),
    exports['./pool-worker.js'],
    'dist/pool-worker.js',
    'dist/demo/index.html',
  ]
  expect(files.filter((file) => !existsSync(join(root, file)))).toEqual([])
})

describe('the commands', () => {
  test.each(Object.entries(released.commands))(
    'curvewatt %s keeps its flags',
    async (name, facts) => {
      const help = await run(root, 'curvewatt', ...(name ? [name] : []), '--help')
      expect(help).toContain(`Usage: curvewatt ${name}`)
      expect(lost(facts, flagFacts(help))).toEqual([])
    },
  )

  test('keep their workloads', async () => {
    const { workloads } = JSON.parse(await run(root, 'curvewatt', 'list', '--json'))
    expect(
      lost(
        released.workloads,
        workloads.map(({ id }) => id),
      ),
    ).toEqual([])
  })

  const zones = [{ id: 'intel-rapl:0', name: 'package-0', watts: 20 }]

  test('the companion keeps its flags and its format', async () => {
    const tree = (await livePowercap(zones)).root
    const csv = await run(root, 'curvewatt-rapl', '--powercap-root', tree, '--duration', '0.5')
    expect(csv).toMatch(
      /^# curvewatt-rapl\/1\n(#.*\n)*time_ms,intel-rapl:0\/package-0\/\d+\n[\d.]+,\d+\n/,
    )
  })

  test('the demo server keeps its routes', async () => {
    const tree = (await livePowercap(zones)).root
    const args = [
      join(root, 'dist/bin/curvewatt.js'),
      'demo',
      '--port',
      '0',
      '--powercap-root',
      tree,
    ]
    const server = startProcess(process.execPath, args)
    onTestFinished(server.stop)
    await expect.poll(() => server.output.stdout, { timeout: 60_000 }).toContain('\n')
    const address = new URL(server.output.stdout.trim())
    const headers = { authorization: `Bearer ${address.searchParams.get('token')}` }
    const get = (path) => fetch(new URL(path, address), { headers })

    const pages = {
      '/': 'text/html',
      '/index.html': 'text/html',
      '/icon.svg': 'image/svg',
      '/licenses.txt': 'text/plain',
    }
    for (const [path, type] of Object.entries(pages)) {
      const { status, headers } = await get(path)
      expect([status, headers.get('content-type')], path).toEqual([
        200,
        expect.stringContaining(type),
      ])
    }
    expect(await (await get('/server.json')).json()).toMatchObject({
      machine: { cpu: expect.any(String) },
      meter: { scope: 'package' },
    })
    expect(await (await get('/relay/clock')).json()).toEqual(expect.any(Number))
    expect((await fetch(new URL('/relay/clock', address))).status).toBe(403)

    let lines = ''
    for await (const chunk of (await get('/relay/stream')).body) {
      lines += Buffer.from(chunk)
      if (/"samples".*\n/.test(lines)) break
    }
    expect(JSON.parse(/.*"samples".*/.exec(lines)[0]).samples[0]).toMatchObject({
      time: expect.any(Number),
      watts: expect.toSatisfy((watts) => watts === null || watts >= 0),
    })
  })
})
