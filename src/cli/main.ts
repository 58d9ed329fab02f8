#!/usr/bin/env node
import { Command, CommanderError } from 'commander'
import manifest from '../../package.json' with { type: 'json' }
import { registerBench } from './commands/bench.js'
import { registerCompare } from './commands/compare.js'
import { registerDecapsulate } from './commands/decapsulate.js'
import { registerDemo } from './commands/demo.js'
import { registerDerive } from './commands/derive.js'
import { registerEncapsulate } from './commands/encapsulate.js'
import { registerEnergy } from './commands/energy.js'
import { registerKeygen } from './commands/keygen.js'
import { registerList } from './commands/list.js'
import { registerPubkey } from './commands/pubkey.js'
import { registerReport } from './commands/report.js'
import { registerReproduce } from './commands/reproduce.js'
import { exitStatusOf, messageOf } from './failure.js'
import { refuseMissingValues } from './missing-values.js'
import { printError } from './output.js'

const program = new Command('curvewatt')
  .description('Elliptic-curve key exchange, and what it costs in time and joules')
  .version(manifest.version)
  .showHelpAfterError('Add --help to see the options.')
  .exitOverride()

registerBench(program)
registerList(program)
registerReproduce(program)
registerCompare(program)
registerReport(program)
registerEnergy(program)
registerDemo(program)
registerKeygen(program)
registerPubkey(program)
registerDerive(program)
registerEncapsulate(program)
registerDecapsulate(program)

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') printError(`The output cannot be written: ${error.message}`)
  process.exit(error.code === 'EPIPE' ? 0 : 1)
})
// Nor may a closed log cost the results of a long run.
process.stderr.on('error', () => {})

async function run(): Promise<void> {
  refuseMissingValues(program, process.argv.slice(2))
  await program.parseAsync()
}

run().catch((error: unknown) => {
  // Commander has printed its own errors.
  if (!(error instanceof CommanderError)) printError(messageOf(error))
  process.exitCode = exitStatusOf(error)
})
