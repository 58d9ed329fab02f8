/** `curvewatt/overlay`, from the packed package, under real packages and through each bundler. */
import { deepStrictEqual, match, ok, strictEqual } from 'node:assert'
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import * as age from 'age-encryption'
import * as ecies from 'eciesjs'
import { build as esbuild } from 'esbuild'
import { wrapEvent } from 'nostr-tools/nip17'
import { getPublicKey } from 'nostr-tools/pure'
import { createLogger, createServer, build as vite } from 'vite'
import webpack from 'webpack'
import { nobleModules } from '../../../src/node/overlay/table.js'
import { chromium, reportOf, visit } from '../browsers.js'
import { page } from '../bundlers.js'
import type { Checks } from '../check.js'
import { dependents } from '../dependents.js'
import { checkout, once, run, toolsFolder } from '../programs.js'

const key = new Uint8Array(32).fill(7)

/** The application, with messages that the packages made with plain noble. */
const application = once(async () => {
  const { root, load } = await dependents()
  const identity = await age.generateHybridIdentity()
  const encrypter = new age.Encrypter()
  encrypter.addRecipient(await age.identityToRecipient(identity))
  const wrap = wrapEvent(new Uint8Array(32).fill(9), { publicKey: getPublicKey(key) }, 'hello')
  const given = {
    wraps: [wrap, { ...wrap, sig: wrap.sig.slice(2) + wrap.sig.slice(0, 2) }],
    ecies: [...ecies.encrypt(new ecies.PrivateKey(key).publicKey.toBytes(), Buffer.from('hello'))],
    age: [...(await encrypter.encrypt('hello'))],
    identity,
  }
  writeFileSync(join(root, 'given.js'), `export const given = ${JSON.stringify(given)}`)
  writeFileSync(join(root, 'nothing.js'), 'console.log(1)')
  for (const entry of ['packages', 'nothing'])
    writeFileSync(join(root, `${entry}.html`), page(`./${entry}.js`))
  const unaided = JSON.parse(await run(process.execPath, ['packages.js'], { cwd: root }))
  return { root, overlay: load('curvewatt/overlay'), identity, unaided }
})

/** The same results as with plain noble, and every exchange, signature and KEM step on the kernels. */
async function assertFaster({ nostr, ecies: eciesjs, age: ageEncryption, ethers, viem }) {
  const { identity, unaided } = await application()
  deepStrictEqual(
    Object.values(unaided).map(({ calls }) => calls),
    [0, 0, 0, 0, 0],
  )
  deepStrictEqual(nostr.result, [getPublicKey(key), true, ['hello', null]])
  deepStrictEqual([ethers.result, viem.result], [unaided.ethers.result, unaided.viem.result])
  const decrypter = new age.Decrypter()
  decrypter.addIdentity(identity)
  deepStrictEqual(
    [
      [
        eciesjs.result.opened,
        Buffer.from(ecies.decrypt(key, Buffer.from(eciesjs.result.made))).toString(),
      ],
      [
        ageEncryption.result.opened,
        await decrypter.decrypt(Uint8Array.from(ageEncryption.result.made), 'text'),
      ],
    ],
    Array(2).fill(['hello', 'back']),
  )
  // A public key, four signatures and two exchanges; two of each of the first and last; three KEM steps.
  ok(
    nostr.calls >= 7 && eciesjs.calls >= 4 && ageEncryption.calls >= 3,
    JSON.stringify([nostr, eciesjs.calls, ageEncryption.calls]),
  )
}

function assertAccount(said) {
  match(said, /replaced secp256k1, schnorr in @noble\/curves\/secp256k1 2\./)
  match(said, /replaced secp256k1, schnorr in @noble\/curves\/secp256k1 1\./)
  match(said, /replaced .*MLKEM768X25519.* in @noble\/post-quantum\/hybrid/)
  ok(!said.includes('replaced nothing'))
}

/** A logger for Vite that keeps what it is told. */
function listening() {
  const lines = []
  const keep = (line) => void lines.push(line)
  return { lines, customLogger: { ...createLogger('error'), info: keep, warn: keep } }
}

/** Each bundles an entry into `out`, beside a page of its name, and gives all that was said. */
const bundlers = {
  async esbuild({ root }, entry, out) {
    const input = `import { esbuild } from 'curvewatt/overlay'
      import { build } from 'esbuild'
      console.error = console.log
      const options = { entryPoints: ['${entry}.js'], bundle: true, minify: true, logLevel: 'error' }
      const { warnings } = await build({ ...options, outdir: ${JSON.stringify(out)}, plugins: [esbuild()] })
      console.log(warnings.map(({ text }) => text).join())`
    const said = await run(process.execPath, ['--input-type=module'], { cwd: root, input })
    writeFileSync(join(out, `${entry}.html`), page(`${entry}.js`))
    return said
  },
  async Vite({ root, overlay }, entry, outDir) {
    const { lines, customLogger } = listening()
    const build = { outDir, rolldownOptions: { input: join(root, `${entry}.html`) } }
    await vite({ root, logLevel: 'warn', customLogger, plugins: [overlay.vite()], build })
    return lines.join('\n')
  },
  async webpack({ root, overlay }, entry, path) {
    const lines = []
    const infrastructureLogging = { console: { ...console, info: (line) => lines.push(line) } }
    const optimization = { minimize: false }
    const config = {
      context: root,
      mode: 'production',
      entry: `./${entry}.js`,
      output: { path },
      optimization,
    }
    const stats = await promisify(webpack)({
      ...config,
      performance: false,
      infrastructureLogging,
      plugins: [overlay.webpack()],
    })
    const { errors, warnings } = stats.toJson({ all: false, errors: true, warnings: true })
    strictEqual(errors[0]?.message, undefined)
    writeFileSync(join(path, `${entry}.html`), page('main.js', 'text/javascript'))
    return [...lines, ...warnings.map(({ message }) => message)].join('\n')
  },
}

async function checkBundler(name) {
  const app = await application()
  const out = join(app.root, `out-${name}`)
  assertAccount(await bundlers[name](app, 'packages', out))
  await assertFaster(await visit(chromium, out, 'packages.html'))
  match(await bundlers[name](app, 'nothing', `${out}-nothing`), /replaced nothing/)
}

/** A folder for each installed version of noble's two packages, from which an import finds it. */
function nobleCopies() {
  const homes = [
    checkout,
    toolsFolder,
    ...['ethers', 'viem', 'ox', 'eciesjs', 'nostr-tools', 'age-encryption'].map((name) =>
      join(toolsFolder, 'node_modules', name),
    ),
  ]
  const copies = new Map()
  for (const home of homes) {
    for (const name of ['@noble/curves', '@noble/post-quantum']) {
      const folder = join(home, 'node_modules', name)
      if (!existsSync(folder)) continue
      const { version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
      copies.set(`${name} ${version}`, { home, name, folder })
    }
  }
  return copies
}

export const checks: Checks = {
  'the overlay, by esbuild': () => checkBundler('esbuild'),
  'the overlay, by webpack': () => checkBundler('webpack'),
  'the overlay, by Vite': () => checkBundler('Vite'),
  async "the overlay, by Vite's development server"() {
    const { root, overlay } = await application()
    const { lines, customLogger } = listening()
    const server = await createServer({
      root,
      customLogger,
      plugins: [overlay.vite()],
      optimizeDeps: { entries: ['packages.js', 'direct.js'], force: true },
      server: { host: '127.0.0.1', port: 0 },
    })
    try {
      await server.listen()
      const [address] = server.resolvedUrls.local
      await assertFaster(await reportOf(chromium, `${address}packages.html`))
      assertAccount(lines.join('\n'))
      writeFileSync(join(root, 'direct.html'), page('./direct.js'))
      deepStrictEqual(await reportOf(chromium, `${address}direct.html`), { result: 32, calls: 1 })
    } finally {
      await server.close()
    }
  },
  async 'the overlay gives the bytes and the errors of every installed noble'() {
    const { root, overlay } = await application()
    const seen = []
    for (const [label, { home, name, folder }] of nobleCopies()) {
      const has = (path) => readdirSync(folder).includes(`${path.split('/')[2]}.js`)
      const paths = Object.keys(nobleModules).filter((path) => path.startsWith(name) && has(path))
      const specifiers = paths.map((path) => (/ (1\.|0\.4)/.test(label) ? path : `${path}.js`))
      const contents = `${specifiers.map((each, i) => `import * as m${i} from '${each}'`).join('\n')}
        export default [${specifiers.map((_, i) => `m${i}`)}]`
      const outfile = join(root, 'overlaid.mjs')
      const options = {
        absWorkingDir: root,
        bundle: true,
        format: 'esm',
        logLevel: 'silent',
      } as const
      await esbuild({
        ...options,
        stdin: { contents, resolveDir: home },
        outfile,
        plugins: [overlay.esbuild()],
      })
      await esbuild({
        ...options,
        stdin: { contents, resolveDir: home },
        outfile: join(root, 'plain.mjs'),
      })
      const input = `import { compare } from './compare.js'
        import overlaid from './overlaid.mjs'
        import plain from './plain.mjs'
        console.log(JSON.stringify(await compare(Object.assign({}, ...plain), Object.assign({}, ...overlaid))))`
      const { faster, differences } = JSON.parse(
        await run(process.execPath, ['--input-type=module'], { cwd: root, input }),
      )
      deepStrictEqual(differences, [], label)
      for (const due of name === '@noble/curves'
        ? ['secp256k1', 'schnorr', 'p256', 'p521', 'x25519', 'x448']
        : ['ml_kem768']) {
        ok(faster.includes(due), `${due} of ${label} was not replaced`)
      }
      seen.push(label.replace('@noble/', ''))
    }
    return seen.sort().join(', ')
  },
  async 'the overlay leaves all to noble where the kernels cannot run'() {
    const { root, unaided } = await application()
    await bundlers.esbuild({ root }, 'packages', join(root, 'out-jitless'))
    const input =
      "WebAssembly.Module = undefined; WebAssembly.validate = () => false; await import('./out-jitless/packages.js')"
    const { nostr } = JSON.parse(
      await run(process.execPath, ['--input-type=module'], { cwd: root, input }),
    )
    deepStrictEqual(nostr, unaided.nostr)
  },
}
