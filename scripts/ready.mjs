/**
 * Installs the development packages and builds dist, each only if it is missing or stale, so that
 * every npm script works alone on a fresh clone. Plain JavaScript, since nothing is installed yet.
 */
import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'

/** @param {string} command */
function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] })
  if (status !== 0) process.exit(status ?? 1)
}

/**
 * When the file, or the newest one in the folder, last changed; 0 if there is none.
 * @param {string} path
 * @returns {number}
 */
function changedAt(path) {
  if (!existsSync(path)) return 0
  const entry = statSync(path)
  if (!entry.isDirectory()) return entry.mtimeMs
  const names = readdirSync(path).filter((name) => !['dist', 'generated'].includes(name))
  return Math.max(0, ...names.map((name) => changedAt(join(path, name))))
}

if (!existsSync('node_modules/.package-lock.json')) {
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund')
}
if (process.argv.includes('--no-build')) process.exit()

const sources = ['package.json', 'src', 'demo', 'scripts', 'wasm/prebuilt']
if (
  !existsSync('src/generated') ||
  Math.max(...sources.map(changedAt)) > changedAt('dist/.built')
) {
  run('npm run --silent build')
}
