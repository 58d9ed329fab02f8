/** Joins programs into the list of operations that one routine of the machine performs. */
import { pruned, withOperands } from '../formula/program.js'
import type { BoundProgram, Value } from '../formula/types.js'
import { room, type Slot, slots } from './layout.js'

/** Places in a list of values: a point's variables, in the system's order. */
export type Places = readonly number[]

export const registerOf = (slot: Slot, index: number): number =>
  slots.indexOf(slot) * room.MOST_VARIABLES + index

export class Graph {
  readonly values: Value<bigint>[] = []
  /** The register of each input, by its place. */
  readonly inputs = new Map<number, number>()
  /** The place of the value that each register is left with. */
  readonly outputs = new Map<number, number>()
  /** The routine passes if each of these is as stated, and it divides by no zero. */
  readonly tests: { readonly place: number; readonly isZero: boolean }[] = []

  push(value: Value<bigint>): number {
    return this.values.push(value) - 1
  }

  constant(constant: bigint): number {
    return this.push({ op: 'constant', constant })
  }

  read(slot: Slot, count: number): Places {
    return Array.from({ length: count }, (_, index) => {
      const place = this.push({ op: 'input', name: `${slot}${index}` })
      this.inputs.set(place, registerOf(slot, index))
      return place
    })
  }

  write(slot: Slot, places: Places): void {
    for (const [index, place] of places.entries()) this.outputs.set(registerOf(slot, index), place)
  }

  test(places: Places, expected: 'zero' | 'not-zero'): void {
    for (const place of places) this.tests.push({ place, isZero: expected === 'zero' })
  }

  /**
   * Appends a program, and gives the places of the outputs with these names. If they are all of its
   * outputs, it is appended as written. Otherwise only what they need is.
   */
  inline(
    program: BoundProgram,
    inputs: Readonly<Record<string, number>>,
    names: readonly string[],
  ): Places {
    const wanted = Object.fromEntries(names.map((name) => [name, program.outputs[name] as number]))
    const isWhole = names.length === Object.keys(program.outputs).length
    const { values, outputs } = isWhole ? program : pruned({ ...program, outputs: wanted })
    const places: number[] = []
    for (const value of values) {
      places.push(
        value.op === 'input'
          ? (inputs[value.name] as number)
          : this.push(withOperands(value, places)),
      )
    }
    return names.map((name) => places[outputs[name] as number] as number)
  }
}
