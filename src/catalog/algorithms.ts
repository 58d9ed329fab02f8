/** The lab's algorithms, inversions and single operations. The C knows the first two by place. */
import type { CurveFamily } from './coordinates.js'

/** The files of wasm/lab/multiply. */
export const methods = ['binary', 'always', 'wnaf', 'window', 'ladder'] as const

export type AlgorithmName =
  'binary' | 'always' | 'naf' | 'wnaf4' | 'wnaf5' | 'window4' | 'window5' | 'ladder'

export interface Algorithm {
  readonly name: AlgorithmName
  readonly description: string
  readonly method: (typeof methods)[number]
  /** The bits that a digit covers. */
  readonly width: number
}

export const algorithms: readonly Algorithm[] = Object.freeze([
  { name: 'binary', description: 'Double-and-add', method: 'binary', width: 1 },
  { name: 'always', description: 'Double-and-add-always', method: 'always', width: 1 },
  { name: 'naf', description: 'NAF', method: 'wnaf', width: 2 },
  { name: 'wnaf4', description: 'Width-4 NAF', method: 'wnaf', width: 4 },
  { name: 'wnaf5', description: 'Width-5 NAF', method: 'wnaf', width: 5 },
  { name: 'window4', description: 'Fixed 4-bit window', method: 'window', width: 4 },
  { name: 'window5', description: 'Fixed 5-bit window', method: 'window', width: 5 },
  { name: 'ladder', description: 'Montgomery ladder', method: 'ladder', width: 1 },
])

export type InversionName = 'fermat' | 'safegcd' | 'itoh-tsujii' | 'divider'

export interface Inversion {
  readonly name: InversionName
  readonly description: string
  readonly families: readonly CurveFamily[]
}

export const inversions: readonly Inversion[] = Object.freeze([
  { name: 'fermat', description: "Fermat's power", families: ['prime', 'montgomery', 'edwards'] },
  { name: 'safegcd', description: 'safegcd', families: ['prime', 'montgomery', 'edwards'] },
  { name: 'itoh-tsujii', description: "Itoh and Tsujii's chain", families: ['binary'] },
  { name: 'divider', description: 'the binary-GCD divider', families: ['binary'] },
])

export const operationNames = ['mul', 'sqr', 'invert', 'double', 'add', 'step', 'convert'] as const

export type OperationName = (typeof operationNames)[number]
