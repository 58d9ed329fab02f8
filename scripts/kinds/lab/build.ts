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
import { scalarBytes, verdicts } from '../../../src/study/lab/layout.js'
import { binaryCurveConstants, fieldBytesOf } from '../../wasm/binary-field.js'
import { type Constants, numbered } from '../../wasm/constants.js'
import { recordConstants, traceConstants } from '../../wasm/layouts.js'
import type { Kind, WasmModule } from '../../wasm/module.js'
import { primeFieldBuild } from '../../wasm/prime-field.js'
import { toyLabCurves } from './toy-curves.js'

const namesOf = (records: readonly { name: string }[]) => records.map(({ name }) => name)

const choices: Constants = {
  ...numbered('COORDINATES', [...namesOf(coordinateSystems), 'count']),
  ...numbered('INVERSION', namesOf(inversions)),
  ...numbered('METHOD', methods),
  ...numbered('OPERATION', operationNames),
  ...numbered('POINT', verdicts),
}

const isBinary = (curve: CurveParameters): curve is BinaryCurveParameters => 'm' in curve.field

function curveConstants(curve: CurveParameters): Constants {
  // The lab validates collapsed points with the exchange's own code, which speaks of records.
  if (isBinary(curve))
    return { ...binaryCurveConstants(curve), ...recordConstants(fieldBytesOf(curve.field)) }
  const { constants, element, integer } = primeFieldBuild(curve.field, 'scalar')
  return {
    ...constants,
    A_VALUE: curve.a,
    FERMAT_EXPONENT_DIGITS: integer(curve.field.p - 2n),
    CURVE_A: element(curve.a),
    ...('d' in curve
      ? { CURVE_D: element(curve.d), CURVE_TWICE_D: element(2n * curve.d) }
      : { CURVE_B: element(curve.b) }),
  }
}

/** No variant records more for a bit of its scalar, nor more for its table than 64 bits' worth. */
const EVENTS_PER_BIT = 80

function moduleOf(folder: string, curve: CurveParameters, counted: boolean): WasmModule {
  const { family, fieldBits } = describeCurve(curve)
  return {
    name: `${folder}/${labModuleId(curve.name)}${counted ? '-counted' : ''}`,
    kind: 'lab',
    secrecy: 'none',
    entry: `entry/lab_${family}.c`,
    constants: {
      ...curveConstants(curve),
      ...choices,
      SCALAR_BYTES: scalarBytes(Math.ceil(fieldBits / 8)),
      POINT_HAS_T: family === 'edwards',
      ...(counted && traceConstants(EVENTS_PER_BIT * (fieldBits + 72))),
    },
    stackBytes: 20480,
    counted,
  }
}

const ids = labCurveParameters.map(({ name }) => labModuleId(name))

export default {
  modules: [
    ...labCurveParameters.flatMap((curve) => [
      moduleOf('lab', curve, false),
      moduleOf('lab', curve, true),
    ]),
    ...toyLabCurves.map((curve) => moduleOf('test/lab', curve, false)),
  ],
  packed: true,
  generated: () => ({
    'lab-builds': [
      "import type { Builds } from '../study/lab/bench.js'",
      ...ids.flatMap((id) => [
        `import ${id} from './wasm/lab/${id}.js'`,
        `import ${id}Counted from './wasm/lab/${id}-counted.js'`,
      ]),
      'export const builds: Readonly<Record<string, Builds>> = {',
      ...ids.map((id) => `  ${id}: { timed: ${id}, counted: ${id}Counted },`),
      '}',
    ],
  }),
} satisfies Kind
