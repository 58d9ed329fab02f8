import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import {
  checkFormula,
  getCurve,
  parseFormula,
  readDefinition,
  recordOf,
} from '../../src/entries/lab.js'
import { readReport } from '../../src/entries/measure.js'
import { doubling, headed, mixedAddition } from '../lab/formula-samples.js'
import { failure } from '../lab/reference.js'
import { livePowercap } from '../measure/powercap.js'
import { runCli, scratchPath, startProcess } from '../support/cli.js'
import { programPath } from '../support/optional.js'
import { IN_CI, longTest } from '../support/sweeps.js'
import { builtCommand } from './support.js'

const page = (name) => readFileSync(new URL(`../../docs/${name}`, import.meta.url), 'utf8')
const blocksOf = (text) => [...text.matchAll(/^```\w+\n(.*?)^```/gms)].map(([, block]) => block)

const guide = { name: 'guide', form: 'weierstrass', p: 29, a: 4, b: 20, generator: { x: 1, y: 5 } }
const curveFile = scratchPath('guide.json', JSON.stringify(guide))
const addFile = scratchPath('add.txt', headed(mixedAddition, 'add'))
const doubleFile = scratchPath('double.txt', headed(doubling, 'double'))
const wrongFile = scratchPath('wrong.txt', headed(doubling.replace('8 YY', '4 YY'), 'double'))
const defining = (...paths) => paths.flatMap((path) => ['--define', path])
const brief = ['--rounds', '2', '--window', '0.005', '--json']

test('the job that opens docs/lab.md runs, and prints what the page shows', async () => {
  const [formula, curve, commands, printed] = blocksOf(page('lab.md'))
  const cwd = scratchPath('job')
  mkdirSync(cwd)
  writeFileSync(join(cwd, 'rcb.txt'), formula)
  writeFileSync(join(cwd, 'sm2.json'), curve)
  const script = `set -e
    npx() {
      shift
      if [ "$1" = bench ]; then set -- "$@" --rounds 2 --window 0.005 --meter model; fi
      "${process.execPath}" "${builtCommand}" "$@"
    }
    ${commands}`
  const { status, stdout, stderr } = await startProcess('sh', ['-c', script], { cwd }).done
  expect(status, stderr).toBe(0)
  expect(stdout).toContain(printed)
  expect(stdout).toContain('Right on SM2, with no exception found.')

  const read = (name) => readFileSync(join(cwd, name), 'utf8')
  const [oneLane, twoLanes, jacobian] = readReport(read('sm2-run.json')).results
  expect(oneLane.definitions).toEqual([expect.stringContaining('"SM2"'), formula])
  expect(twoLanes).toMatchObject({ definitions: oneLane.definitions, counts: oneLane.counts })
  expect(oneLane.counts).toMatchObject({ sqr: 0, inv: 1, add: expect.toSatisfy((n) => n > 5000) })
  expect(jacobian.definitions).toEqual([oneLane.definitions[0]])
  expect(read('sm2.svg')).toMatch(/<svg.*SM2\/rcb\/wnaf5\/safegcd\/2-lanes/s)
}, 60_000)

test('the examples of docs/formulas.md read', () => {
  const [formula, maps] = blocksOf(page('formulas.md'))
  expect(checkFormula(parseFormula(formula))).toEqual({ holds: true, failsOn: [] })
  const own = `${maps}operation double\n${doubling}ZZ3 = Z3^2, ZZZ3 = ZZ3 Z3`
  expect(checkFormula(parseFormula(own)).holds).toBe(true)
})

describe('formula', () => {
  test('gives status 1 and a counterexample for a wrong one, and still reports the others', async () => {
    const { status, stdout } = await runCli([
      'formula',
      wrongFile,
      addFile,
      '--curve',
      'p256',
      '--json',
    ])
    expect(status).toBe(1)
    expect(JSON.parse(stdout).formulas).toMatchObject([
      { holds: false, counterexample: { curve: 'P-256', inputs: { X1: expect.any(String) } } },
      {
        name: 'mine',
        operation: 'add',
        holds: true,
        cost: { mul: 8, sqr: 3, inv: 0, mulConstant: 0, add: 7 },
        stages: [11, 6, 5, 5],
        failsOn: [{ kind: 'equal' }, { kind: 'identity' }],
      },
    ])
  })

  test('reads a bare file that Windows saved as UTF-16', async () => {
    const input = Buffer.from(
      `\uFEFF${doubling.replaceAll('\n', '\r\n').replaceAll('^2', '²')}`,
      'utf16le',
    )
    const options = ['--form', 'weierstrass', '--system', 'jacobian', '--operation', 'double']
    const { status, stdout } = await runCli(['formula', '-', ...options], { input })
    expect([status, stdout]).toEqual([0, expect.stringContaining('Cost: 3M + 6S + 1m + 9a')])
  })
})

test('explain gives the multiples that Guide to Elliptic Curve Cryptography lists', async () => {
  const files = defining(curveFile, addFile, doubleFile)
  const { steps } = JSON.parse(
    (await runCli(['explain', 'guide/mine/binary', '0xb', ...files, '--json'])).stdout,
  )
  expect(
    steps.map(({ operation, multiple, point }) =>
      [operation, multiple, point.x, point.y].join(' '),
    ),
  ).toEqual([
    'double 2 4 19',
    'double 4 15 27',
    'add 5 6 12',
    'double 10 13 23',
    'add 11 10 25',
    'convert 11 10 25',
  ])
  const { stdout } = await runCli(['explain', 'guide/mine/binary', '11', ...files])
  expect(stdout).toMatch(/^ +3 +add +5P( +\d+){3} +\(6, 12\) +8M \+ 3S \+ 7a$/m)
})

describe('--define', () => {
  const files = defining(curveFile, addFile, doubleFile)

  longTest(
    'reaches other processes, and the report repeats the run',
    async () => {
      const call = [
        'bench',
        'guide/mine/naf/fermat/2-lanes',
        'P-256/mine/double',
        ...brief,
        '--meter',
        'model',
      ]
      const first = await runCli([...call, ...files, '--processes', '2'])
      const again = await runCli([...call, '--define', '-'], { input: first.stdout })
      const kept = ({ stdout }) =>
        readReport(stdout).results.map(({ workload, counts, definitions }) => ({
          workload,
          counts,
          definitions,
        }))
      expect(kept(first).map(({ definitions }) => definitions.length)).toEqual([3, 2])
      expect(kept(again)).toEqual(kept(first))
    },
    60_000,
  )

  test.runIf(IN_CI && programPath('chromium', 'chromium-browser', 'google-chrome'))(
    'reaches a browser, under a meter',
    async () => {
      const { root } = await livePowercap([{ id: 'intel-rapl:0', name: 'package-0', watts: 40 }])
      const options = [
        '--browser',
        'chromium',
        '--powercap-root',
        root,
        '--rounds',
        '2',
        '--window',
        '0.2',
      ]
      const call = [builtCommand, 'bench', 'guide/mine/naf/safegcd', ...files, ...options, '--json']
      const { stdout } = await startProcess(process.execPath, call).done
      const { basis, machine, results } = readReport(stdout)
      expect([basis, results[0].definitions.length]).toEqual(['measured', 3])
      expect(machine.runtime).toMatch(/Chrom/)
    },
    120_000,
  )

  test('names the file and the line of an assumption that a curve does not meet', async () => {
    const special = scratchPath('special.txt', headed(`assume a = -3\n${doubling}`, 'double'))
    const { status, stderr } = await runCli([
      'list',
      'guide/mine',
      ...defining(curveFile, addFile, special),
    ])
    expect(status).toBe(1)
    expect(stderr).toMatch(/special\.txt: Line 5, column 8: .*a = -3, which guide does not meet/)
  })

  longTest.each([
    [
      1,
      /wrong\.txt: This formula is wrong on P-256/,
      ['bench', 'P-256/mine', ...defining(addFile, wrongFile)],
    ],
    [2, /Name what to time, such as guide\//, ['bench', ...defining(curveFile)]],
    [2, /mine is mixed/, ['bench', 'guide/mine/ladder/fermat', ...files]],
    [2, /whole number/, ['explain', 'toy97/affine/naf', '1.5']],
    [2, /no curve "guide"/, ['explain', 'guide/affine/naf', '5']],
    [2, /neither a file nor/, ['formula', addFile, '--curve', 'SM2']],
  ])('status %i: %s', async (status, message, call) => {
    expect(await runCli(call)).toMatchObject({ status, stderr: expect.stringMatching(message) })
  })
})

describe("a curve's file", () => {
  const curve = getCurve('secp256k1')
  const clean = JSON.stringify(recordOf(curve), null, 2)

  test.each([
    [
      'long bare numbers, as Python writes them',
      clean.replace(/"(0x\w+)"/g, (_, hex) => BigInt(hex)),
    ],
    [
      'bare hex, comments and a last comma',
      `// SEC 2\n${clean.replace(/"(0x\w+)"/g, '$1').replace(/\n}$/, ',}')}`,
    ],
    [
      'curly quotes and hard spaces',
      `\uFEFF${clean.replace(/"(.*?)"/g, '“$1”').replaceAll(' ', '\u00a0')}`,
    ],
    ['a fence of Markdown', `\`\`\`json\n${clean}\n\`\`\`\n`.replaceAll('\n', '\r\n')],
  ])('may have %s', (_, text) => {
    expect(readDefinition(text).curves).toEqual([curve])
  })

  test('may be a category, whose unusable curves are left out with the cause', () => {
    const category = (...curves) => JSON.stringify({ name: 'category', curves })
    const composite = { ...guide, name: 'composite', p: 33 }
    expect(readDefinition(category(composite, guide, null))).toMatchObject({
      curves: [{ name: 'guide', order: 37n }],
      refused: [
        expect.stringMatching(/^composite: p is not prime/),
        expect.stringMatching(/^Curve 3/),
      ],
    })
    expect(failure(() => readDefinition(category(composite))).code).toBe('composite-modulus')
    expect(failure(() => readDefinition(clean.slice(0, -9))).message).toMatch(/not whole JSON/)
  })
})
