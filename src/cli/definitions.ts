/** `--define`: the user's curves and formulas, from their own files or from a saved report. */

import { Option } from 'commander'
import { codedError } from '../errors.js'
import { decodeText } from '../measure/file-content.js'
import { readReport } from '../measure/report/read-report.js'
import { labCurves } from '../study/lab/curves/built-in.js'
import { libraryOf } from '../study/lab/definitions.js'
import { holdsOn } from '../study/lab/formula/check.js'
import { type Defined, mergeDefined, readDefinition } from '../study/lab/formula/definition-text.js'
import type { Formula } from '../study/lab/formula/types.js'
import { curveIn, parseVariantId, refusal, splitId } from '../study/lab/matrix.js'
import { definedWorkloads } from '../study/workloads/defined.js'
import type { ListedWorkload } from '../study/workloads/types.js'
import { codeOf, wrongCall } from './failure.js'
import { aboutFile, inputName, readInput } from './files.js'
import { printWarning } from './output.js'

export interface DefineOptions {
  readonly define?: readonly string[]
}

export const defineOption = (): Option =>
  new Option(
    '--define <file>',
    'add a curve (JSON), a formula, or those of a saved report; may be repeated',
  ).argParser((path, paths: string[] = []) => [...paths, path])

function definedInReport(text: string): Defined {
  const texts = new Set(readReport(text).results.flatMap(({ definitions }) => definitions ?? []))
  if (texts.size === 0)
    throw codedError('no-definitions', 'This report defines no curve or formula.')
  return mergeDefined([...texts].map((each) => readDefinition(each)))
}

export function readDefinitionFile(path: string): Promise<Defined> {
  return readInput(path, (bytes) => {
    const text = decodeText(bytes)
    if (/"format"\s*:\s*"curvewatt-/.test(text)) return definedInReport(text)
    const { curves, formulas, refused } = readDefinition(text)
    for (const cause of refused) printWarning(`${inputName(path)}: Left out ${cause}`)
    // A category of std-curves may hold some that are built in under the same name.
    const isNew = ({ name, order }: (typeof curves)[number]) =>
      !labCurves.some((curve) => curve.name === name && curve.order === order)
    return { curves: curves.length > 1 ? curves.filter(isNew) : curves, formulas }
  })
}

/** The result of `work`, or undefined if it meets a name that the lab has not. */
function ifNamed<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch (error) {
    if (codeOf(error) !== 'unknown-name') throw error
    return undefined
  }
}

/**
 * Reads the files. Where one of the `ids` puts a formula on a curve, a fault of that formula there
 * is reported now, while its file is known.
 */
export async function readDefinitions({ define = [] }: DefineOptions, ids: readonly string[]) {
  const files: Defined[] = []
  for (const path of define) files.push(await readDefinitionFile(path))
  const defined = mergeDefined(files)
  const library = libraryOf(defined)
  const fileOf = (formula: Formula) =>
    inputName(define[files.findIndex(({ formulas }) => formulas.includes(formula))] as string)
  for (const id of ids) {
    const [name = '', system = ''] = splitId(id, library).parts
    const curve = ifNamed(() => curveIn(library, name))
    for (const formula of defined.formulas) {
      if (!curve || formula.name.toLowerCase() !== system.toLowerCase()) continue
      try {
        const wrong = holdsOn(formula, curve)
        if (!wrong) continue
        const message = `This formula is wrong on ${curve.name}. "curvewatt formula" shows where.`
        throw codedError('wrong-formula', message)
      } catch (error) {
        throw aboutFile(fileOf(formula), error)
      }
    }
  }
  return { defined, library }
}

/** The workloads that the files add. `patterns` are those that the command was given. */
export async function workloadsDefinedBy(
  options: DefineOptions,
  patterns: readonly string[],
): Promise<ListedWorkload[]> {
  if (!options.define) return []
  const { defined, library } = await readDefinitions(options, patterns)
  for (const pattern of patterns) {
    const reason = ifNamed(() => refusal(parseVariantId(pattern, library)))
    if (reason) throw wrongCall(`There is no ${pattern}. ${reason}`)
  }
  return definedWorkloads(defined)
}
