import { expect, test } from 'vitest'
import {
  formatCount,
  formatMargin,
  formatNumber,
  formatSi,
  radioEnergy,
} from '../../src/entries/measure.js'

test('writes figures to three digits', () => {
  expect(formatSi(0.00012345, 's')).toBe('123 µs')
  expect(formatSi(0.0009996, 'J')).toBe('1.00 mJ')
  expect(formatNumber(1234.5)).toBe('1,230')
  expect(formatCount(12_345_678)).toBe('12.3 million')
})

test('a margin is the wider side of the interval, if there is one', () => {
  expect(formatMargin({ mean: 200, low: 198, high: 204.2 })).toBe('±2.1%')
  expect(formatMargin({ mean: 200, low: null, high: null })).toBe('')
})

test('costs each encoding by the byte', () => {
  const sizes = { uncompressed: 65, compact: 32 }
  expect(radioEnergy(sizes, 0.5)).toEqual({ uncompressed: 32.5, compact: 16 })
  expect(() => radioEnergy(sizes, 0)).toThrow('joulesPerByte must be a number above 0')
})
