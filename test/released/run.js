import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'

/** What a command of the package that is built in `root` prints. */
export async function run(root, program, ...args) {
  const script = join(root, 'dist/bin', `${program}.js`)
  const options = { maxBuffer: 1 << 24 }
  return (await promisify(execFile)(process.execPath, [script, ...args], options)).stdout
}
