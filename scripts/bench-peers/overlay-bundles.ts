/** Sets up the application of overlay-jobs.ts, and bundles its jobs with the overlay and without it. */
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { gzipSync } from 'node:zlib'
import { build, type Plugin } from 'esbuild'
import { esbuild as overlay } from '../../src/entries/overlay.js'
import { writeDependents } from '../../test/runtimes/dependents-files.js'
import { installTools } from '../../test/runtimes/programs.js'
import { APPLICATION, overlayJobs, registerJob, subjectOf } from './overlay-jobs.js'

const root = resolve(APPLICATION)

async function bundle(file: string, kind: string, plugins: Plugin[]): Promise<string> {
  const outfile = join(root, 'out', `${file}-${kind}.mjs`)
  await build({
    absWorkingDir: root,
    entryPoints: [`jobs/${file}.js`],
    outfile,
    plugins,
    bundle: true,
    minify: true,
    format: 'esm',
    logLevel: 'silent',
  })
  return outfile
}

/** The paths of the bundles of the jobs that `only` matches. It prints their sizes. */
export async function bundleJobs(only: RegExp): Promise<string[]> {
  if (![...overlayJobs, registerJob].some((job) => only.test(subjectOf(job)))) return []
  console.error('Preparing real packages, which are installed in test/runtimes')
  await installTools()
  writeDependents(root)
  mkdirSync(join(root, 'node_modules'))
  symlinkSync(resolve(), join(root, 'node_modules/curvewatt'))

  const paths: string[] = []
  for (const { file, recipe } of overlayJobs.filter((job) => only.test(subjectOf(job)))) {
    paths.push(await bundle(file, 'plain', []), await bundle(file, 'overlaid', [overlay()]))
    if (recipe) paths.push(await bundle(recipe, 'plain', []))
  }
  for (const path of paths) {
    const kilobytes = gzipSync(readFileSync(path)).length / 1000
    console.error(`${kilobytes.toFixed(0).padStart(4)} kB gzipped: ${path.slice(root.length + 1)}`)
  }
  return paths
}
