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
import { registerExplain } from './commands/explain.js'
import { registerFormula } from './commands/formula.js'
import { registerKeygen } from './commands/keygen.js'
import { registerList } from './commands/list.js'
import { registerPubkey } from './commands/pubkey.js'
import { registerReport } from './commands/report.js'
import { registerReproduce } from './commands/reproduce.js'
import { codeOf, exitStatusOf, messageOf } from './failure.js'
import { refuseFlagsAsValues } from './options.js'
import { outputDelivered, printable, printError } from './output.js'

const program = new Command('curvewatt')
  .description('Elliptic-curve key exchange, and what it costs in time and joules')
  .version(manifest.version)
  .showHelpAfterError('Add --help to see the options.')
  .configureOutput({ outputError: (text, write) => write(printable(text)) })
  .exitOverride()

registerBench(program)
registerList(program)
registerFormula(program)
registerExplain(program)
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
program.commands.forEach(refuseFlagsAsValues)

// `outputDelivered` reports a write that failed, and a closed log must not cost a long run.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {})

async function run(): Promise<void> {
  await program.parseAsync()
  await outputDelivered().catch((error: Error) => {
    // A reader that has seen enough, such as `head`, is no failure.
    if (codeOf(error.cause) !== 'EPIPE') throw error
  })
}

run().catch((error: unknown) => {
  // Commander has printed its own errors.
  if (!(error instanceof CommanderError)) printError(messageOf(error))
  // A signal's status stands, whatever failed after it.
  process.exitCode ||= exitStatusOf(error)
})
