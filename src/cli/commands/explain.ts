import type { Command } from 'commander'
import { elementText, pointText } from '../../study/lab/curves/record-text.js'
import type { LabCurve } from '../../study/lab/curves/types.js'
import { costKey, costText } from '../../study/lab/formula/words.js'
import { getVariant } from '../../study/lab/lookup.js'
import {
  curveIn,
  type Library,
  splitId,
  TWO_LANES,
  usualInversion,
} from '../../study/lab/matrix.js'
import { countsOf, type TraceStep } from '../../study/lab/trace.js'
import type { Step, StepResult } from '../../study/lab/types.js'
import { withStrings } from '../big-json.js'
import { type DefineOptions, defineOption, readDefinitions } from '../definitions.js'
import { codeOf, wrongCall } from '../failure.js'
import { formatTable, print, printJson, terminalWidth, wrap } from '../output.js'

function scalarOf(text: string): bigint {
  if (/^(\d+|0x[\da-f]+|0b[01]+)$/i.test(text.trim())) return BigInt(text)
  throw wrongCall(`The scalar must be a whole number, such as 45, 0x2d or 0b101101, not ${text}.`)
}

/** With the usual inversion, if the id leaves it out. */
function wholeId(id: string, library: Library): string {
  const { parts, lanes } = splitId(id, library)
  if (parts.length !== 3) return id
  const { name } = usualInversion(curveIn(library, parts[0] as string))
  return [...parts, name, ...(lanes === 2 ? [TWO_LANES] : [])].join('/')
}

const nothingInside = { mul: 0, sqr: 0 }

const costOfSteps = (steps: readonly TraceStep[]) =>
  costText(countsOf(steps, { inv: nothingInside, div: nothingInside }))

function tableOf(steps: readonly Step[], curve: LabCurve): string {
  // A ladder step has a second row, for its second point.
  const rows = steps.flatMap((step, i): (StepResult & { step?: Step; number: number })[] => [
    { ...step, step, number: i + 1 },
    ...(step.next ? [{ ...step.next, number: i + 1 }] : []),
  ])
  // The last conversion leaves x and y, which the column of points shows.
  const isVariable = (name: string) => name !== 'x' && name !== 'y'
  const variables = new Set(rows.flatMap(({ coordinates }) => Object.keys(coordinates)))
  const element = (value: bigint | undefined) =>
    value === undefined ? undefined : elementText(value, curve)
  return formatTable(rows, [
    { title: 'Step', align: 'right', cell: ({ number }) => `${number}` },
    { title: 'Operation', cell: ({ step }) => step?.operation },
    { title: 'Result', align: 'right', cell: ({ multiple }) => `${multiple}P` },
    ...[...variables].filter(isVariable).map((name) => ({
      title: name,
      align: 'right' as const,
      cell: ({ coordinates }: StepResult) => element(coordinates[name]),
    })),
    { title: '(x, y)', cell: ({ point }) => pointText(point, curve) },
    { title: 'Cost', cell: ({ step }) => step && costOfSteps([step]) },
  ])
}

/** These come from what was typed, and not from a file or a formula. */
const wrongCalls = ['unknown-name', 'unsupported-variant', 'out-of-range']

async function explain(id: string, scalar: string, options: DefineOptions & { json?: boolean }) {
  const k = scalarOf(scalar)
  const { defined, library } = await readDefinitions(options, [id])
  try {
    const variant = getVariant(wholeId(id, library), defined)
    const steps = variant.steps(k)
    if (options.json) return printJson(withStrings({ id: variant.id, steps }))
    const curve = curveIn(library, variant.curve)
    const paragraphs = (...lines: string[]) =>
      lines.map((line) => wrap(line, '', terminalWidth())).join('\n')
    const opening = paragraphs(
      `${variant.id}: ${variant.description}`,
      `P = ${pointText(curve.generator, curve)}, and k = ${k}, or ${k.toString(2)} in binary.`,
    )
    const closing = paragraphs(
      `kP = ${pointText(variant.multiply(k), curve)}, for ${costOfSteps(steps)}.`,
      `O is the identity. ${costKey}`,
    )
    print([opening, tableOf(steps, curve), closing].filter(Boolean).join('\n\n'))
  } catch (error) {
    throw wrongCalls.includes(codeOf(error) ?? '') ? wrongCall((error as Error).message) : error
  }
}

export function registerExplain(program: Command): void {
  program
    .command('explain')
    .description('show a scalar multiplication of the lab step by step')
    .argument('<id>', 'a variant, such as toy97/jacobian/naf')
    .argument('<scalar>', 'a whole number, such as 45 or 0x2d')
    .addOption(defineOption())
    .option('--json', 'print JSON alone')
    .action(explain)
}
