/** The runtimes that are not browsers. */
import { deepStrictEqual, strictEqual } from 'node:assert'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'esbuild'
import {
  assertExchange,
  assertExchangeAndPool,
  assertUnsupported,
  fromTarball,
} from '../application.js'
import { type Checks, Skipped } from '../check.js'
import { run, tool, toolsFolder } from '../programs.js'

async function reportOf(command, ...args) {
  const cwd = await fromTarball()
  return JSON.parse(await run(command, args, { cwd, env: { DENO_DIR: join(cwd, '.deno') } }))
}

async function jest(environment) {
  const cwd = await fromTarball()
  const env = { REPORT: join(cwd, `jest-${environment}.json`) }
  const path = join(toolsFolder, `node_modules/jest-environment-${environment}`)
  const flags = ['--env', path, '--testRegex', 'jest-check', '--cacheDirectory', join(cwd, '.jest')]
  await run(tool('jest'), flags, { cwd, env })
  const report = JSON.parse(readFileSync(env.REPORT, 'utf8'))
  strictEqual(report.dom, environment === 'jsdom' ? 'object' : 'undefined')
  assertExchange(report)
}

/** Bundles as Wrangler does: with its conditions, and each .wasm file as a module of its own. */
async function bundleForWorkerd(name, contents) {
  const resolveDir = await fromTarball()
  const folder = join(resolveDir, name)
  await build({
    stdin: { contents, resolveDir },
    outfile: join(folder, 'worker.js'),
    bundle: true,
    format: 'esm',
    conditions: ['workerd', 'worker', 'browser'],
    loader: { '.wasm': 'copy' },
    assetNames: '[name]',
  })
  return { folder, wasm: readdirSync(folder).filter((file) => file.endsWith('.wasm')) }
}

/** What the worker's test prints, as JSON. */
async function inWorkerd(name, contents) {
  const { folder, wasm } = await bundleForWorkerd(name, contents)
  const modules = wasm.map((file) => `(name = "${file}", wasm = embed "${file}")`)
  const config = `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "main", worker = (
      modules = [(name = "worker.js", esModule = embed "worker.js"), ${modules}],
      compatibilityDate = "2025-01-01"))]);`
  writeFileSync(join(folder, 'config.capnp'), config)
  return JSON.parse(await run(tool('workerd'), ['test', 'config.capnp'], { cwd: folder }))
}

export const checks: Checks = {
  'Jest with jsdom': () => jest('jsdom'),
  'Jest with its Node environment': () => jest('node'),
  async Bun() {
    assertExchangeAndPool(await reportOf(tool('bun'), '--no-install', 'main.js'))
  },
  async 'Deno, with no permissions'() {
    assertExchangeAndPool(
      await reportOf(tool('deno'), 'run', '--no-prompt', '--no-remote', 'main.js'),
    )
  },
  async workerd() {
    assertExchange(await inWorkerd('workerd', "export { default } from './workerd.js'"))
  },
  async 'workerd: the lab runs a defined curve on two lanes, with nothing compiled'() {
    const contents = `import { defineCurve, getVariant } from 'curvewatt/lab'
      export default { test() {
        const curve = defineCurve({ name: 'small', form: 'weierstrass', p: 23, a: 1, b: 1 })
        const { multiply } = getVariant({ curve, coordinates: 'jacobian', algorithm: 'naf', lanes: 2 })
        console.log(JSON.stringify(Object.values(multiply(2n, { x: 3n, y: 10n })).map(Number)))
      } }`
    // The tangent at (3, 10) has the slope 28/20 = 6 modulo 23.
    deepStrictEqual(await inWorkerd('workerd-lab', contents), [7, 12])
  },
  async 'workerd: a subpath uploads its own curve alone'() {
    const contents = "export * from 'curvewatt/p256'; export * from 'curvewatt/keys'"
    const { wasm } = await bundleForWorkerd('workerd-p256', contents)
    deepStrictEqual(wasm.sort(), ['p256-relaxed.wasm', 'p256.wasm'])
  },
  async 'Node with no WebAssembly'() {
    const report = await reportOf(process.execPath, '--jitless', 'main.js')
    assertUnsupported(report, 'no-webassembly', /no WebAssembly.*isSupported\(\).*fall back/)
  },
  async 'Node with no SIMD'() {
    if (process.arch !== 'x64') throw new Skipped('V8 can be denied SIMD only on x64')
    const report = await reportOf(process.execPath, '--no-enable-sse4-1', 'main.js')
    assertUnsupported(report, 'no-simd', /no WebAssembly SIMD.*Safari 16\.4/)
  },
  async 'Node from one bundled file, far from node_modules'() {
    const absWorkingDir = await fromTarball()
    const outfile = join(absWorkingDir, '../serverless.cjs')
    await build({
      absWorkingDir,
      entryPoints: ['main.js'],
      outfile,
      bundle: true,
      platform: 'node',
    })
    assertExchangeAndPool(await reportOf(process.execPath, outfile))
  },
}
