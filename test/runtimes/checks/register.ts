/** `curvewatt/register`, from the packed package, and under it the comparison with noble. */
import { deepStrictEqual, match, ok, rejects, strictEqual } from 'node:assert'
import nodeModule from 'node:module'
import { join } from 'node:path'
import { toolchainFolder } from '../../../scripts/wasm/toolchain.js'
import { type Checks, Skipped } from '../check.js'
import { dependents } from '../dependents.js'
import { compareWithNoble } from '../differential.js'
import { checkout, runWithStderr, toolsFolder } from '../programs.js'
import { assertOnKernels, column, unaidedResults } from '../real-packages.js'

const IMPORT = ['--import', 'curvewatt/register']

async function runNode(args, { mode = '', node = process.execPath } = {}) {
  const options = { cwd: (await dependents()).root, env: { CURVEWATT_OVERLAY: mode } }
  return runWithStderr(node, args, options)
}

/** The C toolchain has a Node with `module.registerHooks`. */
function newerNode() {
  try {
    return join(toolchainFolder(), 'bin/node')
  } catch (error) {
    throw new Skipped(error.message)
  }
}

/** The oldest noble that real packages pin, those of viem and atproto, and the first and newest 2. */
const CURVES = [
  'ethers/node_modules/@noble/curves',
  'viem/node_modules/@noble/curves',
  '@atproto/crypto/node_modules/@noble/curves',
  '@noble/curves',
  'noble-curves-newest',
].map((path) => join(toolsFolder, 'node_modules', path))

const POST_QUANTUM = [
  join(toolsFolder, 'node_modules/ox'),
  join(toolsFolder, 'node_modules/age-encryption'),
  checkout,
].map((home) => join(home, 'node_modules/@noble/post-quantum'))

async function compareAll(folders, due) {
  const { root } = await dependents()
  const reports = await Promise.all(folders.map((folder) => compareWithNoble(root, folder)))
  for (const { version, seed, faults, objects } of reports) {
    deepStrictEqual(
      faults.slice(0, 5),
      [],
      `${version}, seed ${seed}:\n${faults.slice(0, 5).join('\n')}`,
    )
    for (const name of due) ok(objects.includes(name), `${name} of ${version} was not compared`)
  }
  return reports
    .map(
      ({ version, calls, onKernels }) => `${version} (${calls} calls, ${onKernels} on the kernels)`,
    )
    .join(', ')
}

export const checks: Checks = {
  async 'the overlay, by register'() {
    const { stdout, stderr } = await runNode([...IMPORT, 'packages.js'])
    // eciesjs is CommonJS.
    const seesRequire = 'registerHooks' in nodeModule
    await assertOnKernels(JSON.parse(stdout), seesRequire ? {} : { eciesjs: 0 })
    match(stderr, seesRequire ? /^$/ : /^.* left @noble\/curves\/.* where it was required: .*\n$/)
  },
  async 'the overlay, by register in a worker'() {
    const { stdout, stderr } = await runNode([...IMPORT, 'in-worker.js'])
    deepStrictEqual([JSON.parse(stdout), stderr], [{ result: 32, calls: 1 }, ''])
  },
  async 'the overlay, by register on a Node that has hooks for require'() {
    const node = newerNode()
    await assertOnKernels(JSON.parse((await runNode([...IMPORT, 'packages.js'], { node })).stdout))
    for (const flag of ['--import', '--require']) {
      const args = [flag, 'curvewatt/register', 'required.cjs']
      const once = { kernels: 1, noble: {} }
      deepStrictEqual(JSON.parse((await runNode(args, { node, mode: 'count' })).stdout), {
        isSigner: true,
        isOneObject: true,
        counts: {
          'secp256k1.getPublicKey': once,
          'secp256k1.sign': once,
          'secp256k1.Signature.recoverPublicKey': once,
        },
      })
    }
  },
  async 'the overlay under register prints its counts, with reasons'() {
    const { stderr } = await runNode([...IMPORT, 'mixed-calls.js'], { mode: 'count' })
    deepStrictEqual(stderr.trimEnd().split('\n').slice(-5), [
      '  p256.sign: 0 on the kernels, 1 with noble',
      '    1 because ECDSA has kernels on secp256k1 alone',
      '  secp256k1.sign: 2 on the kernels, 1 with noble',
      '    1 because the kernels sign with a low s only',
      '  x25519.getPublicKey: 1 on the kernels, 0 with noble',
    ])
    const idle = await runNode([...IMPORT, 'nothing.js'], { mode: 'count' })
    strictEqual(idle.stdout, 'done\n')
    match(idle.stderr, /nothing ran on the kernels.*replaced nothing/s)
    await rejects(runNode([...IMPORT, 'nothing.js'], { mode: 'counts' }), /"count" or unset/)
  },
  async 'the overlay under register says once that there is no WebAssembly SIMD'() {
    const noSimd = 'data:text/javascript,WebAssembly.Module=null;WebAssembly.validate=()=>false'
    const { stdout, stderr } = await runNode([...IMPORT, '--import', noSimd, 'packages.js'])
    deepStrictEqual(column(JSON.parse(stdout), 'result'), await unaidedResults())
    strictEqual(stderr.match(/leaves every call to noble: .* no WebAssembly SIMD/g).length, 1)
  },
  'the overlay gives the results and the errors of @noble/curves': () =>
    compareAll(CURVES, ['secp256k1', 'schnorr', 'p256', 'p384', 'p521', 'x25519', 'x448']),
  'the overlay gives the results and the errors of @noble/post-quantum': () =>
    compareAll(POST_QUANTUM, ['ml_kem512', 'ml_kem768', 'ml_kem1024']),
}
