/** Runs dependents/differential on one copy of one of noble's packages. */
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { nobleModules } from '../../src/node/overlay/table.js'
import { run } from './programs.js'

/** `root` is an application with the package installed, and `folder` is that of noble's package. */
export async function compareWithNoble(root, folder) {
  const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  const home = join(root, `${name.slice(1)}-${version}`)
  mkdirSync(join(home, 'node_modules/@noble'), { recursive: true })
  symlinkSync(folder, join(home, 'node_modules', name))

  const paths = Object.keys(nobleModules).filter(
    (path) => path.startsWith(name) && existsSync(join(folder, `${path.split('/')[2]}.js`)),
  )
  // The versions that have CommonJS too are imported with no extension.
  const extension = existsSync(join(folder, 'esm')) ? '' : '.js'
  const importAll = `[${paths.map((path) => `await import('${path}${extension}')`)}]`
  writeFileSync(
    join(home, 'main.js'),
    `import { compare } from '../../differential/compare.js'
    const originals = ${importAll}
    await import('curvewatt/register')
    const standIns = ${importAll}
    const modules = ${JSON.stringify(paths.map((path) => nobleModules[path].exports))}.map(
      (exports, i) => ({ exports, plain: originals[i], overlaid: standIns[i] }),
    )
    console.log(JSON.stringify(compare(modules, ${version.split('.', 2)})))`,
  )
  const env = { CURVEWATT_OVERLAY: 'count' }
  return { version, ...JSON.parse(await run(process.execPath, ['main.js'], { cwd: home, env })) }
}
