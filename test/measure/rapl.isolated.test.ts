import { renameSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { measure, readTrace } from '../../src/entries/measure.js'
import { meteredZones } from '../../src/measure/readings/rapl.js'
import { openPowercap } from '../../src/node/powercap.js'
import { runCli, startCli } from '../support/cli.js'
import { livePowercap, stillPowercap, twoSockets, writeTree } from './powercap.js'
import { expectWithin, withCode } from './support.js'

const range = 262_143_328_850

describe('counters', () => {
  /** The watts of each step, from readings in joules a second apart. Zones are `{ id: name }`. */
  function wattsOf(names, ...rows) {
    const titles = Object.entries(names).map(([id, name]) => `${id}/${name}/${range}`)
    const cell = (joules) => (Number.isNaN(joules) ? '' : Math.round(joules * 1e6))
    const lines = rows.map((row, i) => `${i * 1000},${row.map(cell)}\n`)
    return readTrace(`time_ms,${titles}\n${lines.join('')}`).recording.watts.slice(1)
  }
  const one = { 'intel-rapl:0': 'package-0' }
  const dies = { 'intel-rapl:0': 'package-0-die-0', 'intel-rapl:1': 'package-0-die-1' }

  test('undo a wrap, past 32 bits', () => {
    expect(wattsOf(one, [262_140], [6.67115])[0]).toBeCloseTo(10, 6)
  })

  test('take a reset for a gap, and a failed read for nothing', () => {
    expect(wattsOf(one, [9000], [2], [12])).toEqual([Number.NaN, 10])
    expect(wattsOf(one, [10], [Number.NaN], [30])).toEqual([10])
    expect(wattsOf(one, [10], [10], [10], [20], [30])).toEqual([Number.NaN, 10])
  })

  test('count dies once if they repeat one counter, and otherwise add them', () => {
    expect(wattsOf(dies, [500, 500.01], [510, 510.02])).toEqual([10])
    expect(wattsOf(dies, [500, 900], [510, 910])).toEqual([20])
  })

  test('use the mmio view only if the plain one cannot be read', () => {
    const views = { 'intel-rapl-mmio:0': 'package-0', ...one }
    expect(wattsOf(views, [0, 0], [11, 10])).toEqual([10])
    expect(wattsOf(views, [0, Number.NaN], [11, Number.NaN])).toEqual([11])
  })

  test('use psys where it is all there is, and never core', () => {
    expect(meteredZones([{ id: 'intel-rapl:0', name: 'psys', range }]).scope).toBe('psys')
    expect(() => wattsOf({ 'intel-rapl:0:0': 'core' }, [0])).toThrow(withCode('rapl-absent'))
  })
})

describe('powercap', () => {
  const options = { rounds: 3, windowSeconds: 0.7, warmUpSeconds: 0, idle: false }

  test('gives the known watts of two sockets, with dram and psys apart', async () => {
    const meter = await openPowercap((await livePowercap(twoSockets)).root, '')
    const [{ energy, secondsPerOp }] = (await measure({ a: Math.random }, { ...options, meter }))
      .results
    expectWithin(energy.grossJoulesPerOp.mean / secondsPerOp.mean, 70, 0.03)
    expectWithin(energy.apart.dram.mean / secondsPerOp.mean, 5, 0.03)
    expectWithin(energy.apart.psys.mean / secondsPerOp.mean, 110, 0.03)
  })

  test('a socket that vanishes ends the run, and halves nothing', async () => {
    const { root } = await livePowercap(twoSockets)
    const reports = []
    const onReport = (report) => {
      reports.push(report)
      renameSync(join(root, 'intel-rapl:2'), join(root, 'gone'))
    }
    const meter = await openPowercap(root, '')
    await expect(measure({ a: Math.random }, { ...options, meter, onReport })).rejects.toThrow(
      withCode('meter-lost', /package-1/),
    )
    expect(reports).toHaveLength(1)
  })

  test('says when a container masks the counters, as the companion does', async () => {
    const root = writeTree({})
    symlinkSync(join(root, 'masked', 'intel-rapl:0'), join(root, 'intel-rapl:0'))
    await expect(openPowercap(root, '')).rejects.toThrow(withCode('rapl-masked', /container/))
    const { stderr } = await runCli(['--powercap-root', root], { program: 'curvewatt-rapl' })
    expect(stderr).toContain('container masks')
  })

  test('tells absent from not advancing', async () => {
    await expect(openPowercap(writeTree({}), '')).rejects.toThrow(withCode('rapl-absent'))
    await expect(openPowercap(stillPowercap(twoSockets), '')).rejects.toThrow(
      withCode('rapl-not-advancing'),
    )
  })
})

describe('the companion', () => {
  const program = 'curvewatt-rapl'

  test('records a trace, which can be read wherever it is cut off', async () => {
    const { root } = await livePowercap(twoSockets)
    const { status, stdout } = await runCli(['--powercap-root', root, '--duration', '1.5'], {
      program,
    })
    expect(status).toBe(0)
    const whole = readTrace(stdout)
    expect(whole).toMatchObject({ format: 'curvewatt-rapl', scope: 'package' })
    expectWithin(whole.meanWatts, 70, 0.03)
    const lastLine = stdout.trimEnd().split('\n').at(-1)
    for (let cut = 2; cut <= lastLine.length; cut++) {
      const trace = readTrace(stdout.slice(0, -cut))
      expectWithin(trace.meanWatts, 70, 0.03)
      expect(trace.warnings.join()).toMatch(/cut off/)
    }
  })

  test('ends quietly when its pipe closes', async () => {
    const { child, done } = startCli(['--powercap-root', stillPowercap(twoSockets)], { program })
    child.stdout.once('data', () => child.stdout.destroy())
    expect(await done).toMatchObject({ status: 0, stderr: '' })
  })

  test('prints only counters, whatever the tree holds', async () => {
    const zone = { name: 'package-0', energy_uj: 5, max_energy_range_uj: 'private' }
    const root = writeTree({ 'intel-rapl:0': zone, 'intel-rapl:1': { ...zone, name: 'private' } })
    const { stdout } = await runCli(['--powercap-root', root, '--duration', '0.3'], { program })
    expect(stdout).toContain('time_ms,intel-rapl:0/package-0/\n')
    expect(stdout).not.toContain('private')
  })

  test.each([
    [['--duration', 'long'], 2, /--duration/],
    [['--what'], 2, /Usage/],
    [[], 1, /no RAPL zones/],
  ])('refuses %j', async (args, status, message) => {
    const result = await runCli(['--powercap-root', writeTree({}), ...args], { program })
    expect(result).toEqual({ status, stdout: '', stderr: expect.stringMatching(message) })
  })
})
