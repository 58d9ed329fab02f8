import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { p503 } from '../../src/entries/insecure-sidh.js'
import baseline from '../../src/generated/wasm/sidh/p503.js'
import { instantiate } from '../../src/runtime/instantiate.js'
import { runStep, sidhLoader } from '../../src/study/sidh/abi.js'
import { knownAnswers } from './known-answers.js'
import { fromHex } from './support.js'

test('a step leaves memory as it found it, whether it succeeds or not', () => {
  const instance = instantiate(baseline)
  const fresh = Buffer.from(instance.heap)
  const secretKey = fromHex(knownAnswers.p503.bobSecret)
  const key = runStep(instance, 'bob', p503.bob.lengths, secretKey)
  expect(fresh.equals(instance.heap)).toBe(true)
  expect(
    runStep(instance, 'alice', p503.alice.lengths, fromHex(knownAnswers.p503.aliceSecret), key),
  ).toHaveLength(126)
  expect(fresh.equals(instance.heap)).toBe(true)
  expect(runStep(instance, 'bob', p503.bob.lengths, secretKey, key)).toBeTypeOf('number')
  expect(fresh.equals(instance.heap)).toBe(true)
})

test('a relaxed build that does not compile gives way to the baseline', () => {
  expect(sidhLoader(baseline, 'no module')().backend).toBe('simd')
})

test.runIf(process.arch === 'x64')('a processor that does not fuse gets the baseline', () => {
  const script = fileURLToPath(new URL('unfused.ts', import.meta.url))
  const output = execFileSync(process.execPath, ['--no-enable-fma3', '--import', 'tsx', script])
  expect(JSON.parse(output.toString())).toEqual({
    relaxedIsSound: 0,
    backend: 'simd',
    shared: knownAnswers.p503.shared,
  })
})
