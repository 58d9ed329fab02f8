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
  /** The others that it is not shown to beat, even in the middle of its span. */
  readonly tiedWith: readonly Row[]
}

/** The last span has no end, so it is judged at this multiple of its start. */
const wellPast = 2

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

/** Empty unless two whole exchanges have joules. */
export function reignsIn(report: Report): Reign[] {
  const contenders = contendersIn(report)
  if (contenders.length < 2) return []
  const ids = contenders.map(({ row }) => row.id)
  function unbeatenBetween(from: Estimate | undefined, to: Estimate | undefined): string[] {
    if (!from) return cheapest(report, ids, 'grossJoules')
    const radioJoulesPerByte = to
      ? Math.sqrt(from.mean * to.mean)
      : wellPast * (from.high ?? from.mean)
    return cheapest(withAssumptions(report, { radioJoulesPerByte }), ids)
  }
  return leadersAmong(report, contenders).map((leader, index, leaders) => {
    const unbeaten = unbeatenBetween(leader.from, leaders[index + 1]?.from)
    const tied = contenders.filter(({ row }) => row !== leader.row && unbeaten.includes(row.id))
    return { ...leader, tiedWith: tied.map(({ row }) => row) }
  })
}
