/** Which whole exchange is the cheapest at each cost of the radio, and how sure that is. */

import {
  breakEvenJoulesPerByte,
  cheapest,
  costOf,
  type Estimate,
  type Report,
  withAssumptions,
} from 'curvewatt/measure'
import { layOut, type Row, resultOf } from './rows.js'

interface Contender {
  readonly row: Row
  readonly joules: number
  readonly bytes: number
}

interface Leader extends Contender {
  /** In joules per byte. The first has none: it starts from a radio that is free. */
  readonly from?: Estimate
}

/** The exchange with the lowest mean from a cost of the radio, until the next one's. */
export interface Reign extends Leader {
  /** The others that it is not shown to beat, where its span is judged. */
  readonly tiedWith: readonly Row[]
  /** Set where the span starts because a tie ends, and not at a crossover. */
  readonly endsTie?: boolean
}

/** The last span has no end, so it is judged at this multiple of its start. */
const wellPast = 2

/** Round costs from 1 nJ to 500 µJ a byte, at which to look for the end of a tie. */
const roundRadios = [-9, -8, -7, -6, -5, -4].flatMap((power) =>
  [1, 2, 5].map((digit) => digit * 10 ** power),
)

function contendersIn(report: Report): Contender[] {
  return layOut([report]).rows.flatMap((row) => {
    const [bytes, { computing }] = [resultOf(report, row.id)?.bytesSent, costOf(report, row.id)]
    return computing && bytes !== undefined ? [{ row, joules: computing.mean, bytes }] : []
  })
}

/** Each exchange's cost is a line in the radio's, and these are the lines' lower edge. */
function leadersAmong(report: Report, contenders: readonly Contender[]): Leader[] {
  function successorOf(leader: Contender): Leader | undefined {
    const challengers = contenders.flatMap((other) => {
      const from =
        other.bytes < leader.bytes && breakEvenJoulesPerByte(report, leader.row.id, other.row.id)
      return from ? [{ ...other, from }] : []
    })
    return challengers.sort((a, b) => a.from.mean - b.from.mean)[0]
  }
  const leaders: Leader[] = []
  let next: Leader | undefined = contenders.toSorted((a, b) => a.joules - b.joules)[0]
  for (; next; next = successorOf(next)) leaders.push(next)
  return leaders
}

/** The radio at which a span is judged. The first span is judged where sending is free. */
function middleOf(from: Estimate | undefined, to: Estimate | undefined): number {
  if (!from) return 0
  return to ? Math.sqrt(from.mean * to.mean) : wellPast * (from.high ?? from.mean)
}

/** Empty unless two whole exchanges have joules. */
export function reignsIn(report: Report): Reign[] {
  const contenders = contendersIn(report)
  if (contenders.length < 2) return []
  const ids = contenders.map(({ row }) => row.id)
  function tiesOf({ row: own }: Leader, radioJoulesPerByte: number): Row[] {
    const unbeaten = radioJoulesPerByte
      ? cheapest(withAssumptions(report, { radioJoulesPerByte }), ids)
      : cheapest(report, ids, 'grossJoules')
    return contenders
      .map(({ row }) => row)
      .filter((row) => row !== own && unbeaten.includes(row.id))
  }
  const reigns = leadersAmong(report, contenders).map((leader, index, leaders) => ({
    ...leader,
    tiedWith: tiesOf(leader, middleOf(leader.from, leaders[index + 1]?.from)),
  }))

  // The last leader sends the least, so a dear enough radio outweighs the noise in computing.
  const last = reigns.at(-1) as Reign
  if (last.tiedWith.length === 0) return reigns
  const tiedAt = middleOf(last.from, undefined)
  const mean = roundRadios.find((radio) => radio > tiedAt && tiesOf(last, radio).length === 0)
  if (!mean) return reigns
  return [
    ...reigns,
    { ...last, from: { mean, low: null, high: null }, tiedWith: [], endsTie: true },
  ]
}
