/** The package as a whole: its manifest, its types and its handling of bytes. */
import { deepStrictEqual, match, ok } from 'node:assert'
import { copyFileSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fromTarball, tarball } from '../application.js'
import type { Checks } from '../check.js'
import { checkout, run, tool } from '../programs.js'

const subpaths = readdirSync(join(checkout, 'src/entries')).map((file) =>
  file === 'index.ts' ? '.' : `./${file.replace(/\.ts$/, '')}`,
)

const INSTALL_BUDGET = 11e6

export const checks: Checks = {
  async [`the install is under ${INSTALL_BUDGET / 1e6} MB, with its manual and its libraries' licences`]() {
    const root = join(await fromTarball(), 'node_modules/curvewatt')
    const files = readdirSync(root, { recursive: true, encoding: 'utf8' })
      .map((file) => join(root, file))
      .filter((path) => statSync(path).isFile())
    for (const page of files.filter((path) => path.endsWith('.md'))) {
      for (const [, target] of readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]+)/g)) {
        ok(existsSync(join(dirname(page), target)), `${page} links to ${target}`)
      }
    }
    match(readFileSync(join(root, 'dist/licenses.txt'), 'utf8'), /^commander [\d.]+ \(MIT\)$/m)
    const bytes = files.reduce((sum, path) => sum + statSync(path).size, 0)
    const size = `${(bytes / 1e6).toFixed(2)} MB in ${files.length} files`
    ok(bytes < INSTALL_BUDGET, size)
    return size
  },
  async publint() {
    await run(tool('publint'), ['run', await tarball(), '--strict'])
  },
  async 'attw, on every subpath'() {
    await run(tool('attw'), [
      await tarball(),
      '--no-definitely-typed',
      '--entrypoints',
      ...subpaths,
    ])
  },
  async 'every subpath has the same exports by import and by require'() {
    const script = `const names = (module) => Object.keys(module).sort()
      const both = async (id) => [id, names(await import(id)), names(require(id))]
      Promise.all(process.argv.slice(1).map(both)).then((all) => console.log(JSON.stringify(all)))`
    const ids = subpaths.map((subpath) => subpath.replace('.', 'curvewatt'))
    const output = await run(process.execPath, ['-e', script, ...ids], { cwd: await fromTarball() })
    for (const [id, imported, required] of JSON.parse(output))
      deepStrictEqual(required, imported, id)
  },
  async 'leading zeros, views, copies, bad slots, fixed memory and wiping'() {
    await run(process.execPath, ['pitfalls.js'], { cwd: await fromTarball() })
  },
  async 'TypeScript passes results to WebCrypto, by import and by require'() {
    const cwd = await fromTarball()
    copyFileSync(join(cwd, 'types.mts'), join(cwd, 'types.cts'))
    const flags = '--strict --noEmit --module node16 --target es2022 types.mts types.cts'.split(' ')
    await run(join(checkout, 'node_modules/.bin/tsc'), flags, { cwd })
  },
}
