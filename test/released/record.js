// Writes files/VERSION from the build of a release: node test/released/record.js CHECKOUT
// Run it only on a released commit. What it wrote must never be edited to pass a test.
import { spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { text } from 'node:stream/consumers'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { run } from './run.js'

const root = resolve(process.argv[2])
const here = (name) => fileURLToPath(new URL(name, import.meta.url))
const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
const folder = `files/${version}`
const stored = (name) => here(`${folder}/${name}`)
const save = (name, content) => writeFileSync(stored(name), content)
const saveJson = (name, value) => save(name, `${JSON.stringify(value, null, 2)}\n`)
const load = (entry) => import(pathToFileURL(join(root, `dist/esm/${entry}.js`)))
const curvewatt = (...args) => run(root, 'curvewatt', ...args)
const hex = (bytes) => Buffer.from(bytes).toString('hex')

const entryNames = readdirSync(join(root, 'dist/esm'))
  .filter((file) => !file.startsWith('_'))
  .map((file) => file.replace('.js', ''))

/** One key on each curve, in each format that `keygen` and `pubkey` write. Binary ones are in hex. */
async function recordKeys() {
  const { exportKey } = await load('keys')
  const curves = {}
  for (const entry of entryNames) {
    const curve = (await load(entry))[entry]
    if (!curve?.deriveSecret) continue
    const key = { curve, ...curve.keygen() }
    const files = {}
    for (const format of [
      'spki',
      'pkcs8',
      'sec1',
      'spki-pem',
      'pkcs8-pem',
      'sec1-pem',
      'jwk',
      'jwk-secret',
    ]) {
      try {
        const file = exportKey(key, format)
        files[format] = file instanceof Uint8Array ? hex(file) : file
      } catch (error) {
        // The release may lack this format, or the curve may.
        if (!['unsupported-format', 'invalid-option'].includes(error.code)) throw error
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
  saveJson('keys.json', curves)
}

/** One key of each KEM, in each format that the commands write, with a ciphertext for it. */
async function recordKemKeys() {
  const { exportKey } = await load('keys')
  const kems = {}
  for (const entry of ['ml-kem', 'hybrid']) {
    for (const [id, curve] of Object.entries(await load(entry))) {
      const seed = randomBytes(curve.lengths.seed)
      const { secretKey, publicKey } = curve.keygen(seed)
      const seedFile = join(mkdtempSync(join(tmpdir(), 'curvewatt-')), 'seed')
      writeFileSync(seedFile, hex(seed))
      const pubkey = (format) =>
        curvewatt('pubkey', seedFile, '--curve', curve.name, '--type', 'secret', '--format', format)
      const hasPem = entry === 'ml-kem'
      const secretFormat = Number(version.split('.')[1]) < 3 ? 'jwk' : 'jwk-secret'
      const { cipherText, sharedSecret } = curve.encapsulate(publicKey)
      kems[id] = {
        entry,
        secretFiles: [
          hex(seed),
          JSON.stringify(exportKey({ curve, seed }, secretFormat)),
          ...(hasPem ? [{ seed }, { secretKey }] : []).map((key) =>
            exportKey({ curve, ...key }, 'pkcs8-pem'),
          ),
        ],
        publicFiles: await Promise.all(['base64', 'jwk', ...(hasPem ? ['pem'] : [])].map(pubkey)),
        publicKey: hex(publicKey),
        cipherText: hex(cipherText),
        sharedSecret: hex(sharedSecret),
      }
      rmSync(dirname(seedFile), { recursive: true })
    }
  }
  saveJson('kem-keys.json', kems)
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
  const metered = [
    'P-256/derive',
    'ML-KEM-768/exchange',
    'P-256/jacobian/wnaf5/safegcd',
    '--joules-per-byte',
    '1e-6',
  ]
  save('report.json', await curvewatt('bench', ...metered, ...brief, '--powercap-root', tree))
  save(
    'reproduction.json',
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
  save('modelled.json', await curvewatt('bench', 'X25519/derive', ...brief, '--meter', 'model'))
  save('companion.csv', await samples)
  const energy = (...args) => curvewatt('energy', stored('companion.csv'), ...args)
  const { reportToCsv, readReport } = await load('measure')
  const joined = await energy('--report', stored('modelled.json'), '--json')
  saveJson('readings.json', {
    totals: JSON.parse(await energy('--json')),
    joined: JSON.parse(joined).results,
    joinedCsv: reportToCsv(readReport(joined)),
  })
}

mkdirSync(here(folder), { recursive: true })
await recordKemKeys()
await recordKeys()
await withMeter(recordMeasurements)
