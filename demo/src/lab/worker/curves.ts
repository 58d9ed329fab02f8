import {
  type CurveRecord,
  curves,
  defineCurve,
  getCurve,
  groupOf,
  type LabCurve,
  type Point,
  readDefinition,
  recordOf,
} from 'curvewatt/lab'
import { remembered } from './remembered.js'

/** A built-in curve's name, or the visitor's record. */
export type CurveChoice = string | CurveRecord

/** The largest field whose points are drawn. */
const mostPlotted = 4096n

/** A curve may not bear a built-in one's name, since ids would then mean both. */
function withFreeName(record: CurveRecord): CurveRecord {
  const isTaken = curves.some(({ name }) => name.toLowerCase() === record.name.toLowerCase())
  return isTaken ? { ...record, name: `my-${record.name}` } : record
}

export const curveOf = remembered((choice: CurveChoice) =>
  typeof choice === 'string' ? getCurve(choice) : defineCurve(withFreeName(choice)),
)

/** The curves that a text defines, with their generators and orders. A formula has none. */
export function curvesIn(text: string) {
  const { curves: defined, refused } = readDefinition(text)
  return { records: defined.map(recordOf).map(withFreeName), refused }
}

export interface DescribedCurve {
  readonly curve: LabCurve
  /** All but the identity, if they are few enough to draw. */
  readonly points?: readonly Point[]
}

export function describeCurve(choice: CurveChoice): DescribedCurve {
  const curve = curveOf(choice)
  return curve.fieldSize > mostPlotted ? { curve } : { curve, points: [...groupOf(curve).points()] }
}
