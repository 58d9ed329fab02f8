/** The three bundlers, each with its defaults for production. */
import { ok } from 'node:assert'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { build as esbuild } from 'esbuild'
import { build as vite } from 'vite'
import webpack from 'webpack'
import { fromTarball } from './application.js'

export const page = (script, type = 'module') =>
  `<!doctype html><meta charset="utf-8"><script type="${type}" src="${script}"></script>`

/** Each writes the bundle of `entry` to `out`, with a page that has the entry's name. */
export const bundlers = {
  async Vite(root, entry, out) {
    const input = join(root, `${entry}.html`)
    writeFileSync(input, page(`./${entry}.js`))
    await vite({ root, logLevel: 'error', build: { outDir: out, rolldownOptions: { input } } })
  },
  async webpack(context, entry, out) {
    const config = { context, mode: 'production', entry: `./${entry}.js`, output: { path: out } }
    const { errors, warnings } = (
      await promisify(webpack)({ ...config, performance: false })
    ).toJson()
    ok(errors.length + warnings.length === 0, [...errors, ...warnings][0]?.message)
    writeFileSync(join(out, `${entry}.html`), page('main.js', 'text/javascript'))
  },
  async esbuild(absWorkingDir, entry, outdir) {
    const options = {
      absWorkingDir,
      entryPoints: [`${entry}.js`],
      outdir,
      bundle: true,
      minify: true,
    }
    const { warnings } = await esbuild(options)
    ok(warnings.length === 0, warnings[0]?.text)
    writeFileSync(join(outdir, `${entry}.html`), page(`${entry}.js`, 'text/javascript'))
  },
}

const bundled = new Map()

/** The folder with a bundle of one of the application's files. */
export async function bundle(bundler, entry) {
  const root = await fromTarball()
  const out = join(root, `${bundler}-${entry}`)
  if (!bundled.has(out)) bundled.set(out, bundlers[bundler](root, entry, out))
  await bundled.get(out)
  return out
}
