// A user's build script: node bundle.js BUNDLER ENTRY OUT OPTIONS. It prints nothing of its own.
import { writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { promisify } from 'node:util'
import { esbuild, webpack as forWebpack, vite } from 'curvewatt/overlay'

const [bundler, entry, folder, json] = process.argv.slice(2)
const out = resolve(folder)
const plugins = [{ esbuild, vite, webpack: forWebpack }[bundler](JSON.parse(json))]
const page = (script, type) =>
  `<!doctype html><meta charset="utf-8"><script type="${type}" src="${script}"></script>`

if (bundler === 'esbuild') {
  const { build } = await import('esbuild')
  await build({ entryPoints: [`${entry}.js`], bundle: true, minify: true, outdir: out, plugins })
  writeFileSync(`${out}/${entry}.html`, page(`${entry}.js`, 'text/javascript'))
} else if (bundler === 'vite') {
  const { build } = await import('vite')
  const input = `${entry}.html`
  writeFileSync(input, page(`./${entry}.js`, 'module'))
  await build({
    plugins,
    build: { outDir: out, reportCompressedSize: false, rolldownOptions: { input } },
  })
} else {
  const { default: webpack } = await import('webpack')
  const stats = await promisify(webpack)({
    mode: 'production',
    entry: `./${entry}.js`,
    output: { path: out },
    optimization: { minimize: false },
    plugins,
  })
  if (stats.hasErrors()) throw stats.compilation.errors[0]
  writeFileSync(`${out}/${entry}.html`, page('main.js', 'text/javascript'))
}
