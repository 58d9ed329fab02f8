/** Runs the kernels' tests on the toolchain's Node, which has relaxed SIMD where Node 20 has not. */
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { program } from 'commander'
import { toolchainFolder } from './wasm/toolchain.js'

program.name('npm run test:relaxed').description("run the kernels' tests on relaxed SIMD").parse()

const subjects = [
  'test/field',
  'test/exchange',
  ...['test/binary/exchange', 'test/binary/vectors'], // its other modules have no relaxed build
  'test/pool',
  'test/points',
  'test/sign',
  'test/evidence',
  'test/kem',
  'test/keys/kem-node',
  'test/modules/guard',
]
const { status } = spawnSync(
  join(toolchainFolder(), 'bin', 'node'),
  ['node_modules/vitest/vitest.mjs', 'run', '--project', 'node-*', ...subjects],
  { stdio: 'inherit', env: { ...process.env, CURVEWATT_RELAXED_ONLY: '1' } },
)
process.exit(status ?? 1)
