import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import {
  getPaper,
  makeReproduction,
  readReproduction,
  reproducePaper,
} from '../../src/entries/papers.js'
import { reportOf, withCode } from '../measure/support.js'

const fileOf = (version) =>
  readFileSync(new URL(`../released/files/${version}/reproduction.json`, import.meta.url))
const released = fileOf('0.1.0')
const report = reportOf([{ a: { operations: 1 } }])

test.each(['0.1.0', '0.2.0'])('a file of %s opens whole', (version) => {
  expect(readReproduction(fileOf(version))).toEqual(JSON.parse(fileOf(version)))
})

test('saved verdicts stand, even of a paper that this version lacks', () => {
  const saved = JSON.parse(released)
  saved.papers[0].id = 'later'
  for (const claim of saved.papers[0].claims) claim.verdict = 'needs-meter'
  expect(readReproduction(JSON.stringify(saved))).toEqual(saved)
})

test('what is written is read again, and is complete only if all that was planned ran', async () => {
  const papers = [await reproducePaper(getPaper('polyakova'), report)]
  const made = makeReproduction(papers, { shown: 'polyakova' })
  expect(readReproduction(JSON.stringify(made))).toEqual({ ...made, complete: true })
  expect(makeReproduction(papers, { planned: 5 }).complete).toBe(false)
  const stopped = { ...papers[0], report: { ...report, complete: false } }
  expect(makeReproduction([stopped]).complete).toBe(false)
})

test.each([
  [report, 'bad-report', /must be "curvewatt-reproduction\/1", not "curvewatt-report\/1"/],
  [{ format: 'curvewatt-reproduction/2' }, 'report-version', /Update curvewatt/],
  [{ ...JSON.parse(released), papers: [] }, 'bad-report', /one paper or more/],
])('another file is refused (%#)', (saved, code, message) => {
  expect(() => readReproduction(JSON.stringify(saved))).toThrow(withCode(code, message))
})
