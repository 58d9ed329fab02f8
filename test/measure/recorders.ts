/** Writes one known power curve in each tool's format. */

const two = (value) => String(value).padStart(2, '0')
/** The recorders' local time is UTC+2. */
const local = (time) => new Date(time + 7_200_000).toISOString()

function ctime(time) {
  const [day, date, month, year, clock] = new Date(`${local(time)}`).toUTCString().split(/,? /)
  return `${day} ${month} ${two(date)} ${clock} ${year}`
}

/** Steps of `stepMs` from `start`, each with its energy and the total so far. */
export function stepsOf(start, count, stepMs, wattsAt) {
  let total = 0
  return Array.from({ length: count }, (_, i) => {
    const ms = Array.from({ length: stepMs }, (_, j) => wattsAt(start + i * stepMs + j + 0.5))
    const watts = ms.reduce((a, b) => a + b) / stepMs
    const joules = (watts * stepMs) / 1000
    total += joules
    const elapsed = ((i + 1) * stepMs) / 1000
    return { start, stepMs, time: start + (i + 1) * stepMs, elapsed, watts, joules, total }
  })
}

const file = (...lines) => `${lines.flat(2).join('\n')}\n`
const fromZero = (steps) => [{ time: steps[0].start, total: 0 }, ...steps]

export const recorders = {
  'curvewatt-rapl': (steps) =>
    file(
      '# curvewatt-rapl/1',
      'time_ms,intel-rapl:0/package-0/500000000,intel-rapl:0:0/core/500000000',
      fromZero(steps).map((s) => `${s.time.toFixed(3)},${Math.round(s.total * 1e6) % 5e8},1000`),
    ),
  'power-gadget': (steps) =>
    file(
      'System Time,Elapsed Time (sec), CPU Utilization(%),Cumulative Processor Energy_0(Joules),Package Hot_0',
      steps.map(
        (s) =>
          `${local(s.time).slice(11, 23).replace('.', ':')}, ${s.elapsed.toFixed(3)},  9.000, ${s.total.toFixed(3)},  0`,
      ),
    ),
  'perf-stat': (steps) =>
    file(
      `# started on ${ctime(steps[0].start)}\n`,
      steps.map((s) => [
        `  ${s.elapsed.toFixed(9)},1.00,Joules,power/energy-cores/,1000,100.00,,`,
        `  ${s.elapsed.toFixed(9)},${s.joules.toFixed(2)},Joules,power/energy-pkg/,1000,100.00,,`,
      ]),
    ),
  turbostat: (steps) =>
    file(
      steps.map((s) => [
        'Time_Of_Day_Seconds\tCPU\tPkgWatt\tCorWatt',
        `${(s.time / 1000).toFixed(6)}\t-\t${s.watts.toFixed(2)}\t1.00`,
        `${(s.time / 1000).toFixed(6)}\t0\t${s.watts.toFixed(2)}\t1.00`,
        `${(s.time / 1000).toFixed(6)}\t1`,
      ]),
    ),
  powermetrics: (steps) =>
    file(
      steps.map((s) => [
        `*** Sampled system activity (${ctime(s.time)} +0200) (${s.stepMs.toFixed(2)}ms elapsed) ***\n`,
        'Package Power Helper  123  0.5\nCPU Power: 7 mW',
        `Combined Power (CPU + GPU + ANE): ${Math.round(s.watts * 1000)} mW`,
      ]),
    ),
  energibridge: (steps) =>
    file(
      'Delta,Time,PACKAGE_ENERGY (J),PP0_ENERGY (J),USED_SWAP',
      fromZero(steps).map((s) => `7,${s.time},${((262_100 + s.total) % 262_144).toFixed(4)},1.5,0`),
    ),
  powerjoular: (steps) =>
    file(
      'Date,CPU Utilization,Total Power,CPU Power,GPU Power',
      steps.map((s) => {
        const date = local(s.time)
          .slice(0, 23)
          .replace('T', ' ')
          .replace(/\.0{0,2}/, '. ')
        return `${date},0.50000,${(s.watts + 9).toFixed(5)},${s.watts.toFixed(5)},9.00000`
      }),
    ),
}

const picowattHours = (joules) => Math.round(joules / 3.6e-9)
/** The power from this step's end on, as a meter that samples it would print. */
const heldWatts = (steps, step) => (steps[steps.lastIndexOf(step) + 1] ?? step).watts
const turbostatHeader = 'Busy%\tPkgWatt'

/** Further formats and forms. Those "by interval" have no clock. */
export const otherRecorders = {
  'perf stat -I': (steps) =>
    file(
      '#           time             counts unit events',
      steps.map(
        (s) => `  ${s.elapsed.toFixed(9)}   ${s.joules.toFixed(2)} Joules power/energy-pkg/`,
      ),
    ),
  'perf stat -I -j --per-socket': (steps) =>
    file(
      steps.map((s) =>
        [0.25, 0.75].map(
          (share, i) =>
            `{"interval" : ${s.elapsed.toFixed(9)}, "socket" : "S${i}", "counter-value" : "${(s.joules * share).toFixed(6)}", "unit" : "Joules", "event" : "power/energy-pkg/"}`,
        ),
      ),
    ),
  'turbostat --Summary --Joules': (steps) =>
    file(
      'turbostat version 2024.12.03',
      'Time_Of_Day_Seconds\tPkg_J',
      steps.map((s) => `${(s.time / 1000).toFixed(6)}\t${s.joules.toFixed(2)}`),
    ),
  'turbostat --Summary, by interval': (steps) =>
    file(
      'turbostat version 2024.12.03',
      turbostatHeader,
      steps.map((s) => `1.00\t${s.watts.toFixed(2)}`),
    ),
  'turbostat on two sockets, by interval': (steps) =>
    file(
      steps.map((s) => [
        turbostatHeader,
        ...[1, 0.25, 0.75].map((share) => `1.00\t${(s.watts * share).toFixed(2)}`),
      ]),
    ),
  'EnergiBridge on a Mac': (steps) =>
    file(
      'Delta,Time,CPU_POWER (Watts)',
      fromZero(steps).map((s) => `7,${s.time},${heldWatts(steps, s).toFixed(3)}`),
    ),
  'PowerJoular 2': (steps) =>
    file(
      'Timestamp,CPU Usage,Total Power,CPU Power,GPU Power',
      steps.map((s) => `${Math.floor(s.time / 1000)},0.5000,99.0000,${s.watts.toFixed(4)},9.0000`),
    ),
  hwinfo: (steps) =>
    file(
      'Date,Time,"CPU Package [°C]","CPU Package Power [W]","IA Cores Power [W]",',
      fromZero(steps).map((s) => {
        const [year, month, day, clock] = local(s.time).split(/[-TZ]/)
        return `${+day}.${+month}.${year},${clock},61,${(s.watts ?? 1).toFixed(3)},1.000,`
      }),
    ),
  'a plug meter': (steps) =>
    file(
      'Timestamp,Voltage (V),Power (mW)',
      fromZero(steps).map(
        (s) => `${new Date(s.time).toJSON()},230.1,${Math.round(heldWatts(steps, s) * 1000)}`,
      ),
    ),
}

/** A Firefox profile's counter, `raw` as Firefox writes it, or as the profiler saves it. */
export function firefoxCounter(name, steps, form, origin) {
  const time = fromZero(steps).map((s) => s.time - origin)
  const count = [9e14, ...steps.map((s) => picowattHours(s.joules))]
  const samples = {
    raw: { schema: { count: 0, time: 1 }, data: time.map((ms, i) => [count[i], ms]) },
    saved: { time, count, length: time.length },
    'saved with deltas': { timeDeltas: time.map((ms, i) => ms - (time[i - 1] ?? 0)), count },
  }[form]
  return { name, category: 'power', samples }
}
