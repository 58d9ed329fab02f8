import { expect, test } from 'vitest'
import { moduleFromText, moduleToText } from '../../src/runtime/module-text.js'

test('every pair of bytes comes back from printable text that has no quotes', () => {
  const bytes = new Uint8Array(Uint16Array.from({ length: 65536 }, (_, i) => i).buffer)
  const text = moduleToText(bytes)
  expect(/[^ !(-}]/.test(text)).toBe(false)
  expect(Buffer.compare(moduleFromText(text), bytes)).toBe(0)
})
