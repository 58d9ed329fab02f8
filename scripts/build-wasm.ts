/** Compiles the C into wasm/prebuilt: npm run build:wasm -- --help */
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { availableParallelism, tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { program } from 'commander'
import { allModules, modulePattern, prebuiltFolder, prebuiltPath } from './wasm/all.js'
import { embedModules } from './wasm/embed.js'
import { compile } from './wasm/toolchain.js'

const values = program
  .name('npm run build:wasm --')
  .argument('[pattern]', 'a curve, or a pattern over the names in wasm/prebuilt (default: all)')
  .option('--check', 'write nothing, and fail unless a rebuild gives the committed bytes')
  .parse()
  .opts<{ check?: boolean }>()
const pattern = modulePattern(program.args[0] ?? '')
const queue = allModules.filter(({ name }) => pattern.test(name))
const total = queue.length
if (total === 0) program.error(`No name in wasm/prebuilt matches ${pattern}.`)

const scratch = mkdtempSync(join(tmpdir(), 'curvewatt-'))
const changed: string[] = []

async function work(): Promise<void> {
  for (let module = queue.shift(); module; module = queue.shift()) {
    const folder = join(scratch, module.name)
    await compile(module, folder, join(folder, 'module.wasm'))
    const bytes = readFileSync(join(folder, 'module.wasm'))
    const target = prebuiltPath(module.name)
    if (existsSync(target) && bytes.equals(readFileSync(target))) continue
    changed.push(module.name)
    if (values.check) continue
    mkdirSync(dirname(target), { recursive: true })
    writeFileSync(target, bytes)
    console.log(`${module.name}: ${bytes.length} bytes`)
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, work))
rmSync(scratch, { recursive: true })

if (values.check) {
  const expected = new Set(allModules.map(({ name }) => prebuiltPath(name)))
  const orphans = readdirSync(prebuiltFolder, { recursive: true, encoding: 'utf8' }).filter(
    (file) => file.endsWith('.wasm') && !expected.has(join(prebuiltFolder, file)),
  )
  const stale = [...changed, ...orphans]
  if (stale.length > 0) {
    console.error(`Not what the C compiles to: ${stale.join(', ')}. Run npm run build:wasm.`)
    process.exit(1)
  }
} else {
  embedModules()
}
console.log(`${total} modules compiled, ${changed.length} changed`)
