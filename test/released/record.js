// Writes surface.json and files/ from the build of a release: node test/released/record.js CHECKOUT
// Run it only on a released commit. What it wrote from ad68f42 must never be edited to pass a test.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { text } from 'node:stream/consumers'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { exportFacts, flagFacts, run, typeFacts } from './surface.js'

const root = resolve(process.argv[2])
const here = (name) => fileURLToPath(new URL(name, import.meta.url))
const save = (name, content) => writeFileSync(here(name), content)
const saveJson = (name, value) => save(name, `${JSON.stringify(value, null, 2)}\n`)
const load = (entry) => import(pathToFileURL(join(root, `dist/esm/${entry}.js`)))
const curvewatt = (...args) => run(root, 'curvewatt', ...args)
const hex = (bytes) => Buffer.from(bytes).toString('hex')

const entryNames = readdirSync(join(root, 'dist/esm'))
  .filter((file) => !file.startsWith('_'))
  .map((file) => file.replace('.js', ''))

async function recordSurface() {
  const entries = {}
  for (const entry of entryNames) {
    const types = typeFacts(join(root, `dist/types/entries/${entry}.d.ts`))
    entries[entry] = { values: exportFacts(await load(entry)), types }
  }
  const help = await curvewatt('--help')
  const commands = { '': flagFacts(help) }
  for (const name of help.match(/^ {2}\w+(?= \[options\])/gm).map((name) => name.trim())) {
    commands[name] = flagFacts(await curvewatt(name, '--help'))
  }
  // The lab's ids are made of the names that its entry exports.
  const { workloads } = JSON.parse(await curvewatt('list', '--json'))
  const ids = workloads.filter(({ family }) => family !== 'lab').map(({ id }) => id)
  saveJson('surface.json', { entries, commands, workloads: ids })
}

/** One key on each curve, in each format that `keygen` and `pubkey` write. Binary ones are in hex. */
async function recordKeys() {
  const { exportKey } = await load('keys')
  const curves = {}
  for (const entry of entryNames) {
    const curve = (await load(entry))[entry]
    if (!curve?.deriveSecret) continue
    const key = { curve, ...curve.keygen() }
    const files = {}
    for (const format of ['spki', 'pkcs8', 'sec1', 'spki-pem', 'pkcs8-pem', 'sec1-pem', 'jwk']) {
      try {
        const file = exportKey(key, format)
        files[format] = file instanceof Uint8Array ? hex(file) : file
      } catch (error) {
        if (error.code !== 'unsupported-format') throw error
      }
    }
    const bare = curve.multiplyCollapsed ? 'collapsed' : 'compact'
    const forms = curve.convertPublicKey ? ['uncompressed', 'compressed', bare] : []
    const points = Object.fromEntries(
      forms.map((form) => [form, hex(curve.convertPublicKey(key.publicKey, form))]),
    )
    curves[entry] = {
      secretKey: hex(key.secretKey),
      publicKey: points.uncompressed ?? hex(key.publicKey),
      secretWithItself: hex(curve.deriveSecret(key.secretKey, key.publicKey)),
      points,
      files,
    }
  }
  saveJson('files/keys.json', curves)
}

/** A simulated powercap tree, so the joules in these files are made up. */
async function withMeter(action) {
  const tree = mkdtempSync(join(tmpdir(), 'curvewatt-'))
  const zones = [
    { id: 'intel-rapl:0', name: 'package-0', watts: 20, rangeJoules: 25, startJoules: 20 },
    { id: 'intel-rapl:0:0', name: 'dram', watts: 3, rangeJoules: 1000, startJoules: 0 },
  ]
  for (const { id, name, rangeJoules } of zones) {
    mkdirSync(join(tree, id))
    writeFileSync(join(tree, id, 'name'), name)
    writeFileSync(join(tree, id, 'max_energy_range_uj'), String(rangeJoules * 1e6))
  }
  const simulator = spawn(process.execPath, [
    here('../measure/powercap-simulator.js'),
    tree,
    JSON.stringify(zones),
  ])
  try {
    await once(simulator.stdout, 'data')
    await action(tree)
  } finally {
    simulator.stdin.end()
    await once(simulator, 'close')
    rmSync(tree, { recursive: true })
  }
}

async function recordMeasurements(tree) {
  const brief = ['--rounds', '3', '--window', '0.2', '--json']
  const metered = ['P-256/derive', 'P-256/jacobian/wnaf5/safegcd', '--joules-per-byte', '1e-6']
  save('files/report.json', await curvewatt('bench', ...metered, ...brief, '--powercap-root', tree))
  save(
    'files/reproduction.json',
    await curvewatt(
      'reproduce',
      'antao',
      '--rounds',
      '3',
      '--window',
      '0.03',
      '--json',
      '--meter',
      'model',
    ),
  )

  const companion = spawn(process.execPath, [
    join(root, 'dist/bin/curvewatt-rapl.js'),
    '--powercap-root',
    tree,
    '--duration',
    '4',
  ])
  const samples = text(companion.stdout)
  save(
    'files/modelled.json',
    await curvewatt('bench', 'X25519/derive', ...brief, '--meter', 'model'),
  )
  save('files/companion.csv', await samples)
  const energy = (...args) => curvewatt('energy', here('files/companion.csv'), ...args)
  const { reportToCsv, readReport } = await load('measure')
  const joined = await energy('--report', here('files/modelled.json'), '--json')
  saveJson('files/readings.json', {
    totals: JSON.parse(await energy('--json')),
    joined: JSON.parse(joined).results,
    joinedCsv: reportToCsv(readReport(joined)),
  })
}

await recordSurface()
await recordKeys()
await withMeter(recordMeasurements)
