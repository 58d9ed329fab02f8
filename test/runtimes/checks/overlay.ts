/** `curvewatt/overlay`, from the packed package, under real packages and through each bundler. */
import { deepStrictEqual, doesNotMatch, match, ok, strictEqual, throws } from 'node:assert'
import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createLogger, createServer } from 'vite'
import { chromium, reportOf, visit } from '../browsers.js'
import { page } from '../bundlers.js'
import type { Checks } from '../check.js'
import { dependents } from '../dependents.js'
import { run, runWithStderr } from '../programs.js'
import { assertOnKernels } from '../real-packages.js'

let builds = 0

/** Gives the folder of the bundle, which has a page of the entry's name, and all that was printed. */
async function bundle(bundler, entry, options = {}) {
  const { root } = await dependents()
  const out = join(root, `out-${builds++}`)
  const args = ['bundle.js', bundler, entry, out, JSON.stringify(options)]
  const { stdout, stderr } = await runWithStderr(process.execPath, args, { cwd: root })
  return { out, said: stdout + stderr }
}

const sizeOf = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.js'))
    .reduce((sum, file) => sum + statSync(join(folder, file)).size, 0)

function assertAccount(said) {
  match(said, /stands in for secp256k1, schnorr of @noble\/curves\/secp256k1 2\./)
  match(said, /stands in for secp256k1, schnorr of @noble\/curves\/secp256k1 1\./)
  match(said, /stands in for .*MLKEM768X25519.* of @noble\/post-quantum\/hybrid/)
  match(said, /cannot tell from imports whether any call reaches a kernel/)
  doesNotMatch(said, /replaced nothing/)
}

async function checkBundler(bundler) {
  const [packages, nothing, counted] = await Promise.all([
    bundle(bundler, 'packages'),
    bundle(bundler, 'nothing'),
    bundle(bundler, 'mixed-calls', { count: true, include: ['x25519'] }),
  ])
  assertAccount(packages.said)
  await assertOnKernels(await visit(chromium, packages.out, 'packages.html'))
  match(nothing.said, /replaced nothing/)

  match(counted.said, /left @noble\/curves\/secp256k1 [\d.]+ alone: include names none/)
  const { counts, said } = await visit(chromium, counted.out, 'mixed-calls.html')
  deepStrictEqual(counts, { 'x25519.getPublicKey': { kernels: 1, noble: {} } })
  match(said.join(), /x25519.getPublicKey: 1 on the kernels, 0 with noble/)
}

export const checks: Checks = {
  'the overlay, by esbuild': () => checkBundler('esbuild'),
  'the overlay, by webpack': () => checkBundler('webpack'),
  'the overlay, by Vite': () => checkBundler('vite'),
  async "the overlay, by Vite's development server"() {
    const { root, load } = await dependents()
    for (const entry of ['packages', 'direct'])
      writeFileSync(join(root, `${entry}.html`), page(`./${entry}.js`))
    const lines = []
    const keep = (line) => void lines.push(line)
    const server = await createServer({
      root,
      customLogger: { ...createLogger('error'), info: keep, warn: keep },
      plugins: [load('curvewatt/overlay').vite()],
      optimizeDeps: { entries: ['packages.js', 'direct.js'], force: true },
      server: { host: '127.0.0.1', port: 0 },
    })
    try {
      await server.listen()
      const [address] = server.resolvedUrls.local
      await assertOnKernels(await reportOf(chromium, `${address}packages.html`))
      assertAccount(lines.join('\n'))
      deepStrictEqual(await reportOf(chromium, `${address}direct.html`), { result: 32, calls: 1 })
    } finally {
      await server.close()
    }
  },
  async 'the overlay bundles only the modules that are used and included'() {
    const [none, x25519, all, direct] = await Promise.all([
      bundle('esbuild', 'mixed-calls', { include: ['XWing'] }),
      bundle('esbuild', 'mixed-calls', { include: ['x25519'] }),
      bundle('esbuild', 'mixed-calls'),
      bundle('esbuild', 'direct'),
    ])
    match(none.said, /replaced nothing.*limited by include to \[ml_kem768_x25519\]/)
    const [forOne, forAll] = [x25519, all].map(({ out }) => sizeOf(out) - sizeOf(none.out))
    ok(forOne > 0 && forOne < forAll / 3, `${forOne} bytes for X25519, and ${forAll} for all`)
    // With no `include`, a program that uses only X25519 gets none of the modules for ECDSA.
    ok(sizeOf(direct.out) < sizeOf(x25519.out))
  },
  async 'the overlay says once that a policy blocks WebAssembly, and leaves all to noble'() {
    const { root } = await dependents()
    const { out } = await bundle('esbuild', 'mixed-calls')
    const policy = "script-src 'self'"
    const { results, said } = await visit(chromium, out, 'mixed-calls.html', { policy })
    const unaided = JSON.parse(await run(process.execPath, ['mixed-calls.js'], { cwd: root }))
    deepStrictEqual(results, unaided.results)
    strictEqual(said.length, 1)
    match(said[0], /leaves every call to noble.*'wasm-unsafe-eval'/)
    deepStrictEqual(await visit(chromium, out, 'mixed-calls.html'), unaided)
  },
  async 'the overlay leaves a noble that it does not know alone, and says so'() {
    const { root } = await dependents()
    const noble = join(root, 'future/node_modules/@noble/curves')
    mkdirSync(noble, { recursive: true })
    const manifest = { name: '@noble/curves', version: '3.0.0', type: 'module' }
    writeFileSync(join(noble, 'package.json'), JSON.stringify(manifest))
    writeFileSync(join(noble, 'ed25519.js'), 'export const x25519 = {}')
    writeFileSync(join(root, 'future/main.js'), "import '@noble/curves/ed25519.js'")
    writeFileSync(join(root, 'future.js'), "import './future/main.js'")
    const registered = ['--import', 'curvewatt/register', 'future.js']
    for (const said of [
      (await bundle('vite', 'future')).said,
      (await runWithStderr(process.execPath, registered, { cwd: root })).stderr,
    ]) {
      match(said, /left @noble\/curves\/ed25519 3.0.0 alone.*replaced nothing/s)
    }
  },
  async 'the overlay refuses wrong options'() {
    const overlay = (await dependents()).load('curvewatt/overlay')
    for (const plugin of [overlay.esbuild, overlay.vite, overlay.webpack]) {
      const code = 'invalid-option'
      throws(() => plugin({ exclude: [] }), { code, message: /include, count/ })
      throws(() => plugin({ include: 'p256' }), { code, message: /a list/ })
      throws(() => plugin({ include: ['ed25519'] }), { code, message: /x25519.*not "ed25519"/ })
      throws(() => plugin({ count: 'yes' }), { code: 'wrong-type' })
    }
  },
}
