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
