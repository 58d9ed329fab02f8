import { expect, test } from 'vitest'
import { sameClaim } from '../../src/study/papers/claims.js'
import { about, above, below, exact, verdictOn } from '../../src/study/papers/rules.js'
import { change, showFigures } from '../../src/study/papers/wording.js'

const span = (low, high) => ({ mean: (low + high) / 2, low, high })

test.each([
  ['about 40', about(40), span(36.1, 43.9), 'holds'],
  ['about 40', about(40), span(35.9, 40), 'unresolved'],
  ['about 40', about(40), span(40, 44.1), 'unresolved'],
  ['about 40', about(40), span(10, 90), 'unresolved'],
  ['about 40', about(40), span(30, 35.9), 'differs'],
  ['about 40', about(40), span(44.1, 50), 'differs'],
  ['about 60 to 65', about(60, 65), span(54.1, 71.4), 'holds'],
  ['about 60 to 65', about(60, 65), span(71.6, 72), 'differs'],
  ['above 1', above(1), span(1.001, 9), 'holds'],
  ['above 1', above(1), span(0.999, 9), 'unresolved'],
  ['above 1', above(1), span(0.5, 0.999), 'differs'],
  ['above 1', above(1), exact(1), 'differs'],
  ['below 2', below(2), span(0, 1.999), 'holds'],
  ['below 2', below(2), span(1, 2.001), 'unresolved'],
  ['below 2', below(2), span(2.001, 3), 'differs'],
  ['below 2', below(2), exact(2), 'differs'],
])('%s: case %#', (_, rule, figure, verdict) => {
  expect(verdictOn(rule, [figure])).toBe(verdict)
})

test('a figure with no interval decides nothing, however far off it is', () => {
  for (const figure of [
    null,
    { mean: 40, low: null, high: null },
    { mean: 1, low: 0.5, high: null },
  ]) {
    expect(verdictOn(about(40), [figure])).toBe('unresolved')
  }
  expect(verdictOn(about(40), [])).toBe('unresolved')
})

test('several figures hold only together, and one clear miss decides', () => {
  const [inside, across, outside] = [span(2, 3), span(0.5, 3), span(0.1, 0.5)]
  expect(verdictOn(above(1), [inside, inside])).toBe('holds')
  expect(verdictOn(above(1), [inside, across])).toBe('unresolved')
  expect(verdictOn(above(1), [inside, null])).toBe('unresolved')
  expect(verdictOn(above(1), [across, null, outside, inside])).toBe('differs')
})

test('an exact claim holds only if the two sides are the same', () => {
  const verdict = (here) =>
    sameClaim('count', { id: 'a', claim: 'b', paper: '7M + 3S', here }).verdict
  expect([verdict('7M + 3S'), verdict('7M + 4S')]).toEqual(['holds', 'differs'])
})

test('figures are shown with their intervals, and missing ones are owned up to', () => {
  expect(showFigures([span(1, 3), null, exact(5)])).toBe('2.00× (1.00× to 3.00×), no figure, 5.00×')
  expect(showFigures([exact(4), span(1, 3), null, exact(9), exact(5)])).toBe(
    'least 2.00× (1.00× to 3.00×), most 9.00×, no figure for 1',
  )
  expect([201750 / 201618, 0.97].map(change)).toEqual(['+0.065%', '−3%'])
})
