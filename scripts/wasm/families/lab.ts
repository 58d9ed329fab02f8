/** The lab: for each curve, a module to time and the same C with hooks, to count and trace. */
import { inversions, methods, operationNames } from '../../../src/catalog/algorithms.js'
import type { BinaryCurveParameters } from '../../../src/catalog/binary-curves.js'
import { coordinateSystems } from '../../../src/catalog/coordinates.js'
import {
  type CurveParameters,
  describeCurve,
  labCurveParameters,
  labModuleId,
} from '../../../src/catalog/lab-curves.js'
import { binaryCurveHeader } from '../binary-field.js'
import { defines } from '../header.js'
import type { Family, WasmModule } from '../module.js'
import { primeFieldHeader } from '../prime-field.js'
import { toyLabCurves } from '../toy-lab-curves.js'

const numbered = (prefix: string, names: readonly string[]): string[] =>
  names.map((name, i) => `#define ${prefix}_${name.toUpperCase().replaceAll('-', '_')} ${i}`)

const namesOf = (records: readonly { name: string }[]) => records.map(({ name }) => name)

const choices = [
  ...numbered('COORDINATES', namesOf(coordinateSystems)),
  ...numbered('INVERSION', namesOf(inversions)),
  ...numbered('METHOD', methods),
  ...numbered('OPERATION', operationNames),
]

const isBinary = (curve: CurveParameters): curve is BinaryCurveParameters => 'm' in curve.field

function curveConstants(curve: CurveParameters): string[] {
  if (isBinary(curve)) return binaryCurveHeader(curve).lines
  const { lines, element, integer } = primeFieldHeader(curve.field, 'scalar')
  return [
    ...lines,
    ...defines({ A_VALUE: `(${curve.a})`, FERMAT_EXPONENT_DIGITS: integer(curve.field.p - 2n) }),
    element('CURVE_A', curve.a),
    ...('d' in curve
      ? [element('CURVE_D', curve.d), element('CURVE_TWICE_D', 2n * curve.d)]
      : [element('CURVE_B', curve.b)]),
  ]
}

/** No variant records more for a bit of its scalar, nor more for its table than 64 bits' worth. */
const EVENTS_PER_BIT = 80

function moduleOf(folder: string, curve: CurveParameters, counted: boolean): WasmModule {
  const { family, fieldBits } = describeCurve(curve)
  const hooks = { WITH_HOOKS: true, TRACE_CAPACITY: EVENTS_PER_BIT * (fieldBits + 72) }
  return {
    name: `${folder}/${labModuleId(curve.name)}${counted ? '-counted' : ''}`,
    entry: `entry/lab_${family}.c`,
    constants: [...curveConstants(curve), ...choices, ...(counted ? defines(hooks) : [])],
    stackBytes: 20480,
  }
}

export default {
  modules: [
    ...labCurveParameters.flatMap((curve) => [
      moduleOf('lab', curve, false),
      moduleOf('lab', curve, true),
    ]),
    ...toyLabCurves.map((curve) => moduleOf('test/lab', curve, false)),
  ],
} satisfies Family
