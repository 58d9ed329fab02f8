/** The files of an application that uses real packages, for the checks and for `bench:peers`. */
import { cpSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeCodeBlocks } from '../recipes/code-blocks.js'
import { toolsFolder } from './programs.js'

/** `root` must lie inside this folder, so that every bundler finds the packages with no link to follow. */
export function writeDependents(root: string): void {
  rmSync(root, { recursive: true, force: true })
  cpSync(join(toolsFolder, 'dependents'), root, { recursive: true })
  writeFileSync(join(root, 'package.json'), '{ "private": true, "type": "module" }')
  const ndkPackages = join(toolsFolder, 'node_modules/@nostr-dev-kit/ndk/node_modules')
  symlinkSync(ndkPackages, join(root, 'noble-1/node_modules'))
  for (const page of ['recipes.md', 'overlay.md']) writeCodeBlocks(page, root)
}
