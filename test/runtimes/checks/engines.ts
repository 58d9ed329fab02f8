/** Every cryptographic module on the engines and the processor of phones: WebKit, and emulated ARM64. */
import { deepStrictEqual } from 'node:assert'
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'esbuild'
import { runInBrowser } from '../../../scripts/browser-run.js'
import { allModules, prebuiltPath } from '../../../scripts/wasm/all.js'
import { isRelaxed, isShipped } from '../../../scripts/wasm/module.js'
import { curveNames } from '../../../src/catalog/names.js'
import { programPath } from '../../support/optional.js'
import { fromTarball, scratch } from '../application.js'
import { type Checks, Skipped } from '../check.js'
import { expectedAnswers, fingerprint, knownAnswersProgram } from '../known-answers.js'
import { npm, once, run, toolsFolder } from '../programs.js'

/** All that is shipped, but for the probe and the modules that only time and count textbook formulas. */
const modules = allModules
  .filter(isShipped)
  .filter(
    ({ kind, secrecy }) => secrecy === 'constant-time' || !['lab', 'sidh', 'probe'].includes(kind),
  )

const program = once(async () => {
  const stdin = { contents: knownAnswersProgram(), resolveDir: await fromTarball() }
  const { outputFiles } = await build({ stdin, bundle: true, format: 'esm', write: false })
  return outputFiles[0].text
})

/** `backend` is the one that this engine must choose, wherever a curve has both. */
function assertReport({ auto, simd, started }, backend) {
  const expectedOn = (best) => {
    const of = (id) => (modules.some(({ name }) => name === `${id}-relaxed`) ? best : 'simd')
    return {
      answers: expectedAnswers,
      backends: Object.fromEntries(curveNames.map(({ id }) => [id, of(id)])),
    }
  }
  deepStrictEqual(auto, expectedOn(backend))
  deepStrictEqual(simd, expectedOn('simd'))
  const due = modules.filter((module) => backend === 'relaxed-simd' || !isRelaxed(module))
  const missed = due.filter(
    ({ name }) => !started.includes(fingerprint(readFileSync(prebuiltPath(name)))),
  )
  deepStrictEqual(
    missed.map(({ name }) => name),
    [],
    'no known answer reaches these modules',
  )
  return `${expectedAnswers.length} answers under each choice, from ${due.length} modules; chose ${backend}`
}

const ARM_LIBRARIES = '/usr/aarch64-linux-gnu'

/** The makers' own ARM64 build of a runtime, in the version that the other checks use. */
async function armBinary(runtime, name, path) {
  const version = JSON.parse(readFileSync(join(toolsFolder, 'package.json'), 'utf8'))
    .devDependencies[runtime]
  const binary = join(toolsFolder, '.cache', `${runtime}-${version}-arm64`)
  if (existsSync(binary)) return binary
  const folder = `${binary}-download`
  mkdirSync(folder, { recursive: true })
  const archive = (await npm(folder, 'pack', '--silent', `${name}@${version}`)).trim()
  await run('tar', ['-xzf', archive, `package/${path}`], { cwd: folder })
  renameSync(join(folder, 'package', path), binary)
  return binary
}

async function emulated(binary, ...args) {
  const qemu = programPath('qemu-aarch64')
  if (!qemu || !existsSync(ARM_LIBRARIES)) {
    throw new Skipped('this needs qemu-user, libc6-arm64-cross and libstdc++6-arm64-cross')
  }
  const script = join(scratch, 'known-answers.mjs')
  writeFileSync(script, `${await program()}\nconsole.log(JSON.stringify(report()))`)
  const env = { QEMU_LD_PREFIX: ARM_LIBRARIES, DENO_DIR: join(scratch, '.deno') }
  return JSON.parse(await run(qemu, [await binary(), ...args, script], { cwd: scratch, env }))
}

export const checks: Checks = {
  async 'known answers in WebKit'() {
    if (!programPath('xvfb-run')) throw new Skipped('this needs WebKitGTK and xvfb')
    const body = "return (await import('/program.js')).report()"
    return assertReport(
      await runInBrowser('webkit', { '/program.js': await program() }, body),
      'simd',
    )
  },
  async 'known answers on emulated ARM64, under V8'() {
    const deno = () => armBinary('deno', '@deno/linux-arm64-glibc', 'deno')
    return assertReport(await emulated(deno, 'run', '--no-prompt', '--no-remote'), 'relaxed-simd')
  },
  async 'known answers on emulated ARM64, under JavaScriptCore'() {
    const bun = () => armBinary('bun', '@oven/bun-linux-aarch64', 'bin/bun')
    return assertReport(await emulated(bun, '--no-install'), 'relaxed-simd')
  },
}
