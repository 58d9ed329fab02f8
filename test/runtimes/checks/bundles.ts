/** What a bundle weighs, and what it leaves out. */
import { deepStrictEqual, ok } from 'node:assert'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { build } from 'esbuild'
import { packedText } from '../../../scripts/wasm/embed.js'
import { textPieces } from '../../../scripts/wasm/twins.js'
import { curveNames } from '../../../src/catalog/names.js'
import { fromTarball } from '../application.js'
import { bundle, bundlers } from '../bundlers.js'
import type { Checks } from '../check.js'
import { checkout } from '../programs.js'

/** In gzipped bytes, for a minified application with one curve and both of its back ends. */
const P256_BUDGET = 30_000
const CURVE_BUDGET = 64_000
const ML_KEM_BUDGET = 12_000
const SIGNATURE_BUDGETS = { schnorr: 60_000, 'tiny-secp256k1': 100_000 }

const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} kB`
const filesIn = (folder, extension) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith(extension),
  )

const prebuilt = join(checkout, 'wasm/prebuilt')
const modules = filesIn(prebuilt, '.wasm').map((file) => {
  const name = file.replace(/\.wasm$/, '')
  // Minifiers escape these characters, each in its own way.
  const runs = textPieces(name).flatMap((piece) =>
    piece.split(/[\\`<>/]/).filter(({ length }) => length > 60),
  )
  return { name, spellings: [runs, [packedText(name)]] }
})

/** The names of the wasm modules that are embedded in some code. */
const modulesIn = (code) =>
  modules
    .filter(({ spellings }) =>
      spellings.some((pieces) => pieces.every((text) => code.includes(text))),
    )
    .map(({ name }) => name)
    .sort()

async function codeOf(bundler, entry) {
  const folder = await bundle(bundler, entry)
  return filesIn(folder, '.js')
    .map((file) => readFileSync(join(folder, file), 'utf8'))
    .join('\n')
}

async function minified(contents) {
  const resolveDir = await fromTarball()
  const options = {
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    format: 'esm',
  } as const
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir },
    absWorkingDir: resolveDir,
    ...options,
  })
  const files = Object.keys(metafile.inputs).filter((file) => file.startsWith('node_modules'))
  return { code: outputFiles[0].text, files: files.map((file) => join(resolveDir, file)) }
}

const budgets = Object.keys(bundlers).map((bundler) => [
  `${bundler} drops unused curves, and fits p256 in ${P256_BUDGET / 1000} kB`,
  async () => {
    const codes = [await codeOf(bundler, 'p256-only'), await codeOf(bundler, 'p256-and-keys')]
    for (const code of codes) deepStrictEqual(modulesIn(code), ['p256', 'p256-relaxed'])
    const [alone, withKeys] = codes.map((code) => gzipSync(code).length)
    ok(alone <= P256_BUDGET, `The bundle is ${kilobytes(alone)} gzipped`)
    return `${kilobytes(alone)} gzipped, ${kilobytes(withKeys)} with curvewatt/keys`
  },
])

const kemBudgets = Object.keys(bundlers).map((bundler) => [
  `${bundler} drops unused KEMs, and fits ml_kem768 in ${ML_KEM_BUDGET / 1000} kB`,
  async () => {
    const codes = [await codeOf(bundler, 'ml-kem-only'), await codeOf(bundler, 'x-wing-only')]
    deepStrictEqual(codes.map(modulesIn), [
      ['ml-kem-768'],
      ['ml-kem-768', 'x25519', 'x25519-relaxed'],
    ])
    const [alone, hybrid] = codes.map((code) => gzipSync(code).length)
    ok(alone <= ML_KEM_BUDGET, `The bundle is ${kilobytes(alone)} gzipped`)
    return `${kilobytes(alone)} gzipped; X-Wing is ${kilobytes(hybrid)}`
  },
])

export const checks: Checks = {
  ...Object.fromEntries([...budgets, ...kemBudgets]),
  async 'each entry for signatures fits its budget, with its own modules alone'() {
    const sizes = []
    for (const [entry, budget] of Object.entries(SIGNATURE_BUDGETS)) {
      const { code } = await minified(`export * from 'curvewatt/${entry}'`)
      deepStrictEqual(modulesIn(code), [
        ...(entry === 'schnorr' ? [] : ['points/secp256k1', 'points/secp256k1-relaxed']),
        ...['secp256k1-sign', 'secp256k1-verify', 'secp256k1-verify-relaxed'],
      ])
      const size = gzipSync(code).length
      ok(size <= budget, `${entry} is ${kilobytes(size)} gzipped`)
      sizes.push(`${entry} ${kilobytes(size)}`)
    }
    return sizes.join(', ')
  },
  async [`each curve fits in ${CURVE_BUDGET / 1000} kB`]() {
    const sizes = []
    for (const { id } of curveNames) {
      const { code } = await minified(`export * from 'curvewatt/${id}'`)
      deepStrictEqual(
        [...new Set(modulesIn(code).map((name) => name.replace('-relaxed', '')))],
        [id],
      )
      const size = gzipSync(code).length
      ok(size <= CURVE_BUDGET, `${id} is ${kilobytes(size)} gzipped`)
      sizes.push(`${id} ${kilobytes(size)}`)
    }
    return sizes.join(', ')
  },
  async 'of the entries for keys and signatures, only curvewatt/keys bundles a library'() {
    const sourcesOf = async (subpaths) => {
      const { code, files } = await minified(
        subpaths.map((path, index) => `export * as m${index} from 'curvewatt${path}'`).join('\n'),
      )
      deepStrictEqual(
        modulesIn(code).filter((name) => /^(lab|sidh)\//.test(name)),
        [],
      )
      // The build marks where the code of each source file begins.
      return files.flatMap(
        (file) => readFileSync(file, 'utf8').match(/(?<=^\/\/ )\S+\.[cm]?[jt]s$/gm) ?? [],
      )
    }
    const ours =
      /^src\/(errors|options|(entries|generated|runtime|catalog|crypto)\/)|rolldown\/runtime/
    const foreign = (sources) => sources.filter((source) => !ours.test(source))
    const others = [
      'pool',
      'points',
      'ml-kem',
      'hybrid',
      'schnorr',
      'tiny-secp256k1',
      'create-ecdh',
    ]
    const names = [...others, ...curveNames.map(({ id }) => id)]
    const sources = await sourcesOf(['', ...names.map((name) => `/${name}`)])
    ok(sources.includes('src/crypto/exchange/sec1-curve.ts'))
    deepStrictEqual(foreign(sources), [])
    ok(foreign(await sourcesOf(['/keys'])).some((source) => source.includes('@exodus/bytes')))
  },
}
