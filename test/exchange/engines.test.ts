/** The built package, in processes whose engines lack something. */
import { execFileSync } from 'node:child_process'
import { p256 } from '@noble/curves/nist.js'
import { expect, test } from 'vitest'
import { toHex } from '../support/bytes.js'
import { longTest } from '../support/sweeps.js'
import { relaxedFlags } from '../support/wasm.js'

const entry = new URL('../../dist/esm/index.js', import.meta.url)
const [alice, bob] = [p256.keygen(), p256.keygen()]
const secret = toHex(p256.getSharedSecret(alice.secretKey, bob.publicKey).slice(1))
const derive = `p256.deriveSecret(Uint8Array.of(${alice.secretKey}), Uint8Array.of(${bob.publicKey}))`

function run(flags, before, result) {
  const script = `${before}
    const { p256, isSupported, setBackend } = await import('${entry}')
    console.log(JSON.stringify((() => { ${result} })()))`
  return JSON.parse(execFileSync(process.execPath, [...flags, '--input-type=module', '-e', script]))
}

const exchange = (flags, before = '', setUp = '') =>
  run(flags, before, `${setUp}; return [p256.backend(), Buffer.from(${derive}).toString('hex')]`)

test('relaxed SIMD is chosen where it works, unless the baseline is forced', () => {
  expect(exchange(relaxedFlags)).toEqual(['relaxed-simd', secret])
  expect(exchange(relaxedFlags, '', "p256.keygen(); setBackend('simd')")).toEqual(['simd', secret])
})

if (process.arch === 'x64') {
  const unfused = [...relaxedFlags, '--no-enable-fma3']

  test('without fused multiply-add, the baseline runs', () => {
    expect(exchange(unfused)).toEqual(['simd', secret])
  })

  test('the known answer catches an unfused engine even if the probe is fooled', () => {
    const foolProbe = `const { Instance } = WebAssembly
      WebAssembly.Instance = function (module) {
        return { exports: { ...new Instance(module).exports, relaxed_is_sound: () => 1 } }
      }`
    expect(exchange(unfused, foolProbe)).toEqual(['simd', secret])
  })
}

const refuse = 'WebAssembly.Module = function () { throw new WebAssembly.CompileError("refused") };'

test.each([
  ['no WebAssembly', 'delete globalThis.WebAssembly', 'no-webassembly', /isSupported/],
  ['no SIMD', `${refuse} WebAssembly.validate = () => false`, 'no-simd', /SIMD.*Safari.*16\.4/],
  [
    'a main thread that compiles 4 kB at most',
    `const { Module } = WebAssembly
    WebAssembly.Module = function (bytes) {
      if (bytes.length > 4096) throw new RangeError('too large')
      return new Module(bytes)
    }`,
    'webassembly-blocked',
    /Worker/,
  ],
  ['compilation blocked', refuse, 'webassembly-blocked', /'wasm-unsafe-eval'/],
])('with %s, importing works and a call says what to do', (_, before, code, message) => {
  const result = `try { ${derive} } catch (error) { return [isSupported(), error.code, error.message] }`
  expect(run([], before, result)).toEqual([false, code, expect.stringMatching(message)])
})

longTest('memory stays flat over 100,000 calls, failed ones among them', () => {
  const grown = run(
    ['--expose-gc'],
    '',
    `const { secretKey, publicKey } = p256.keygen()
    const offCurve = new Uint8Array(65).fill(4)
    const usedAfter = (calls) => {
      for (let i = 0; i < calls; i += 2) {
        p256.deriveSecret(secretKey, publicKey)
        try { p256.deriveSecret(secretKey, offCurve) } catch {}
      }
      gc()
      const { heapUsed, external } = process.memoryUsage()
      return heapUsed + external
    }
    const before = usedAfter(2000)
    return usedAfter(100_000) - before`,
  )
  expect(grown).toBeLessThan(500_000)
})
