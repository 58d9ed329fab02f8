/** One coordinate system on one curve, compiled on first use, and the module that runs it. */
import { type Inversion, inversions } from '../../catalog/algorithms.js'
import type { CoordinateSystem } from '../../catalog/coordinates.js'
import { codedError } from '../../errors.js'
import { builds } from '../../generated/lab-builds.js'
import { instantiate, type WasmSource } from '../../runtime/instantiate.js'
import { groupOf } from './curves/group.js'
import type { LabCurve, Point } from './curves/types.js'
import { Machine, type Setting } from './machine/abi.js'
import { compile, type Graphs, type Image, imageOf } from './machine/image.js'
import { type Performed, readJournal } from './machine/journal.js'
import { type FieldModule, type Lanes, moduleFor } from './machine/modules.js'
import { type Formulas, formulasOf, type Routines, routinesOf } from './machine/routines.js'
import type { InnerWork } from './trace.js'
import { assertHold, formulaFails } from './trust.js'

/** A module starts once, since each reserves gigabytes of addresses. Curves take turns in it. */
const machines = new Map<string, Machine>()

function machineFor({ name, bytes }: FieldModule): Machine {
  const machine = machines.get(name) ?? new Machine(instantiate(builds[name] as WasmSource), bytes)
  machines.set(name, machine)
  return machine
}

export class Runner {
  readonly curve: LabCurve
  readonly coordinates: CoordinateSystem
  readonly formulas: Formulas
  private readonly routines: Routines
  private readonly module: FieldModule
  private readonly image: Image
  private readonly innerWork = new Map<Inversion, InnerWork>()

  /** Throws if a defined system's formula is wrong. `more` are routines besides the system's. */
  constructor(curve: LabCurve, coordinates: CoordinateSystem, lanes: Lanes, more: Graphs = {}) {
    assertHold(coordinates, curve)
    this.curve = curve
    this.coordinates = coordinates
    this.formulas = formulasOf(coordinates, curve)
    this.routines = routinesOf(this.formulas, curve)
    this.module = moduleFor(curve, lanes)
    const { graphs, traits } = this.routines
    this.image = imageOf(compile({ ...graphs, ...more }, curve, lanes), traits)
  }

  get machine(): Machine {
    return machineFor(this.module)
  }

  /** The point's coordinates must be field elements. `start` checks the rest. */
  setting(inversion: Inversion, point: Point): Setting {
    const { module, image } = this
    return { record: module.record, image, inversion: inversions.indexOf(inversion), point }
  }

  /** The machine, with the setting in force. */
  start(setting: Setting): Machine {
    const { machine } = this
    if (machine.holds(setting) || machine.prepare(setting)) return machine
    const { x, y } = setting.point
    const { contains, add } = groupOf(this.curve)
    if (!contains({ x, y })) {
      throw codedError('not-on-curve', `The point is not on ${this.curve.name}.`, RangeError)
    }
    const kind = add({ x, y }, { x, y }) === null ? 'order-two' : 'other'
    const reason = `it has no ${this.coordinates.name} coordinates, which would divide by zero`
    throw formulaFails(kind, `The point (${x}, ${y}) cannot be multiplied: ${reason} (${kind}).`)
  }

  /** The point operations of `work`, which runs on the machine as it stands. */
  record(work: () => unknown, withValues = false): Performed[] {
    const notes = this.machine.listen(work, withValues)
    return readJournal(notes, this.routines, this.coordinates.unified === true)
  }

  innerWorkOf(inversion: Inversion): InnerWork {
    const known = this.innerWork.get(inversion)
    if (known) return known
    const setting = this.setting(inversion, this.curve.generator)
    this.machine.prepare(setting)
    const inv = this.machine.tallyInversion(setting.inversion)
    // Only the divider divides directly. The others invert and multiply.
    const work = { inv, div: inversion.name === 'divider' ? inv : { ...inv, mul: inv.mul + 1 } }
    this.innerWork.set(inversion, work)
    return work
  }
}

const runners = new WeakMap<LabCurve, WeakMap<CoordinateSystem, Runner[]>>()

export function runnerFor(curve: LabCurve, coordinates: CoordinateSystem, lanes: Lanes): Runner {
  const onCurve = runners.get(curve) ?? new WeakMap<CoordinateSystem, Runner[]>()
  const byLanes = onCurve.get(coordinates) ?? []
  runners.set(curve, onCurve.set(coordinates, byLanes))
  byLanes[lanes] ??= new Runner(curve, coordinates, lanes)
  return byLanes[lanes]
}
