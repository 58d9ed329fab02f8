import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import type { Command } from 'commander'
import { type DemoServer, startDemoServer } from '../../node/demo-server.js'
import { codeOf } from '../failure.js'
import {
  addMeterOptions,
  type EnergySource,
  type MeterOptions,
  openEnergySource,
} from '../meters.js'
import { wholeNumber } from '../options.js'
import { print, printError, printWarning } from '../output.js'

interface DemoOptions extends MeterOptions {
  readonly port?: number
}

const defaultPort = 8256

function describeSource({ meter, gauge }: EnergySource): string {
  if (meter)
    return `measured by ${meter.name} (${meter.scope}). Keep this address private: it reads the meter`
  if (gauge) return "this machine's battery, in the page's drain test"
  return 'modelled, until the page is given a trace or a battery'
}

/** A port that was asked for and is busy is an error. The default gives way to any free one. */
async function serve(source: EnergySource, { port, watts }: DemoOptions): Promise<DemoServer> {
  const start = (port: number) =>
    startDemoServer({
      // Beside the folder of dist into which this file is bundled.
      folder: fileURLToPath(new URL('../demo', import.meta.url)),
      port,
      watts,
      meter: source.meter,
      gauge: source.gauge,
      whyNoMeter: source.raplFailure?.message ?? 'The server was started with --meter model.',
      onMeterLost(error) {
        printError(`${error.message} The page is still served, without the meter.`)
        process.exitCode = 1
      },
    })
  try {
    return await start(port ?? defaultPort)
  } catch (error) {
    if (port !== undefined || codeOf(error) !== 'port-busy') throw error
    printWarning(`Port ${defaultPort} is in use by another program, so a free one was taken.`)
    return start(0)
  }
}

async function demo(options: DemoOptions): Promise<void> {
  const source = await openEnergySource(options)
  const { raplFailure } = source
  if (raplFailure && codeOf(raplFailure) !== 'rapl-absent') printWarning(raplFailure.message)
  try {
    const server = await serve(source, options)
    const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')])
    print(server.url)
    process.stderr.write(`Energy: ${describeSource(source)}.\nCtrl-C stops the server.\n`)
    await stopped
    await server.close()
  } finally {
    source.close()
  }
}

export function registerDemo(program: Command): void {
  const command = program
    .command('demo')
    .description("serve the demo page on loopback, with this machine's meter")
    .option('--port <N>', `0 takes any free port (default: ${defaultPort})`, wholeNumber(0, 65535))
  addMeterOptions(command).action(demo)
}
