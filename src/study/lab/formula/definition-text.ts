/** Reads what a user's file defines: curves, in JSON, or a formula. */
import { codedError } from '../../../errors.js'
import { typeName } from '../../../runtime/bytes.js'
import { recordOf } from '../curves/curve.js'
import { defineCurve } from '../curves/define.js'
import type { LabCurve } from '../curves/types.js'
import { type FormulaOptions, parseFormula } from './parse.js'
import type { Formula } from './types.js'

export interface Defined {
  readonly curves: readonly LabCurve[]
  readonly formulas: readonly Formula[]
}

export interface DefinitionFile extends Defined {
  /** For each curve of a list that was left out, its name and the cause. */
  readonly refused: readonly string[]
}

const mostCharacters = 2_000_000
const mostCurves = 100

const badFile = (message: string) => codedError('bad-curve', message, RangeError)

/** A string, which stays as it is, or a piece between strings that JSON would refuse or spoil. */
const looseJson = new RegExp(
  [
    /"[^"\\]*(?:\\.[^"\\]*)*"?/,
    /(?<![\w.])[-−]?(?:0x[\da-f]{1,400}|\d{16,400})(?![\w.])/,
    /\/\/.*|,(?=\s*[}\]])|[^\S \r\n]|\p{Cf}|\cZ|−/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'giu',
)

function tightened(piece: string): string {
  if (piece.startsWith('"')) return piece
  const [, sign, number] = /^([-−]?)(\d\w*)?/.exec(piece) ?? []
  if (number) return `"${sign}0x${BigInt(number).toString(16)}"`
  return sign ? '-' : ' '.repeat(piece.length)
}

/** JSON as Python writes it, with long bare numbers, or as it is typed or copied from a page. */
function parseJson(text: string): unknown {
  const quoted = text.includes('"') ? text : text.replace(/[“”„]/g, '"')
  try {
    return JSON.parse(quoted.replace(looseJson, tightened))
  } catch (error) {
    throw badFile(`This is not whole JSON: ${(error as Error).message.replace(/\s+/g, ' ')}`)
  }
}

function readCurves(text: string): Omit<DefinitionFile, 'formulas'> {
  if (text.length > mostCharacters) {
    throw badFile(`A file of curves has at most ${mostCharacters} characters.`)
  }
  const json = parseJson(text) as { curves?: unknown } | null
  // A file of std-curves holds a whole category.
  const list = Array.isArray(json) ? json : json?.curves
  const records = Array.isArray(list) ? list : [json]
  if (records.length === 0 || records.length > mostCurves) {
    throw badFile(`A file holds from 1 to ${mostCurves} curves, not ${records.length}.`)
  }
  const refused: string[] = []
  const curves = records.flatMap((record, i) => {
    try {
      return [defineCurve(record)]
    } catch (error) {
      if (records.length === 1 || !(error as { code?: string }).code) throw error
      const name = typeof record?.name === 'string' ? record.name.slice(0, 100) : `Curve ${i + 1}`
      refused.push(`${name}: ${(error as Error).message}`)
      return []
    }
  })
  if (curves.length === 0) throw badFile(`None of the curves can be used. ${refused[0]}`)
  return { curves, refused }
}

/**
 * One formula, or the curves in a JSON text: a record, a list of them, or a file of std-curves.
 * `options` are for a formula.
 */
export function readDefinition(text: string, options?: FormulaOptions): DefinitionFile {
  if (typeof text !== 'string') {
    throw codedError('wrong-type', `A definition is text, not ${typeName(text)}.`, TypeError)
  }
  // No formula starts with a bracket or a slash.
  const unfenced = text.replace(/^```\w*$/gm, '')
  if (/^[\s\p{Cf}]*[{[/]/u.test(unfenced)) return { formulas: [], ...readCurves(unfenced) }
  return { curves: [], formulas: [parseFormula(text, options)], refused: [] }
}

/** A text that `readDefinition` reads to the same curve or formula. */
export const definitionText = (defined: LabCurve | Formula): string =>
  'text' in defined ? defined.text : JSON.stringify(recordOf(defined))

/** All that the files define. What several define in the same words counts once. */
export function mergeDefined(files: readonly Defined[]): Defined {
  const distinct = <Each extends LabCurve | Formula>(all: Each[]) => [
    ...new Map(all.map((each) => [definitionText(each), each])).values(),
  ]
  return {
    curves: distinct(files.flatMap(({ curves }) => curves)),
    formulas: distinct(files.flatMap(({ formulas }) => formulas)),
  }
}
