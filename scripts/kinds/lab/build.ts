/** The lab: the same machine over each built-in field, and over any field of a few sizes. */
import { inversions, methods } from '../../../src/catalog/algorithms.js'
import { binarySizes } from '../../../src/study/lab/fields/binary.js'
import { primeSizes } from '../../../src/study/lab/fields/prime.js'
import * as layout from '../../../src/study/lab/machine/layout.js'
import {
  ownBinaryFields,
  ownPrimeFields,
  withLanes,
} from '../../../src/study/lab/machine/modules.js'
import { anyBinaryConstants, binaryFieldConstants } from '../../wasm/binary-field.js'
import { type Constants, numbered } from '../../wasm/constants.js'
import type { Kind, WasmModule } from '../../wasm/module.js'
import { anyPrimeConstants, primeFieldBuild } from '../../wasm/prime-field.js'

const machineConstants: Constants = {
  ...numbered('STEP', layout.stepKinds),
  ...numbered('ROUTINE', [...layout.routineNames, 'count']),
  ...numbered('SLOT', layout.slots),
  ...numbered('NOTE', layout.noteKinds),
  ...numbered('LISTEN', layout.listeningLevels),
  ...numbered('REPEAT', layout.repeatables),
  ...numbered(
    'INVERSION',
    inversions.map(({ name }) => name),
  ),
  ...numbered('METHOD', methods),
  ...layout.room,
}

const moduleOf = (name: string, isBinary: boolean, field: Constants): WasmModule => ({
  name: `lab/${name}`,
  kind: 'lab',
  secrecy: 'none',
  entry: 'entry/lab.c',
  constants: {
    ...field,
    ...machineConstants,
    FIELD_IS_BINARY: isBinary,
    SCALAR_BYTES: layout.scalarBytes(Number(field.FIELD_BYTES)),
  },
  stackBytes: 32768,
})

const primeModules = (name: string, field: (backEnd: 'scalar' | 'simd') => Constants) => [
  moduleOf(withLanes(name, 1), false, field('scalar')),
  moduleOf(withLanes(name, 2), false, field('simd')),
]

const modules = [
  ...Object.entries(ownPrimeFields).flatMap(([name, field]) =>
    primeModules(name, (backEnd) => primeFieldBuild(field, backEnd).constants),
  ),
  ...primeSizes.flatMap((size) =>
    primeModules(`prime${size.bits}`, (backEnd) => anyPrimeConstants(size, backEnd)),
  ),
  ...Object.entries(ownBinaryFields).map(([name, field]) =>
    moduleOf(name, true, binaryFieldConstants(field)),
  ),
  ...binarySizes.map((size) => moduleOf(`binary${size}`, true, anyBinaryConstants(size))),
]

const names = modules.map(({ name }) => name.replace('lab/', ''))
const identifier = (name: string) => name.replaceAll('-', '_')

export default {
  modules,
  packed: true,
  generated: () => ({
    'lab-builds': [
      "import type { WasmSource } from '../runtime/instantiate.js'",
      ...names.map((name) => `import ${identifier(name)} from './wasm/lab/${name}.js'`),
      'export const builds: Readonly<Record<string, WasmSource>> = {',
      ...names.map((name) => `  '${name}': ${identifier(name)},`),
      '}',
    ],
  }),
} satisfies Kind
