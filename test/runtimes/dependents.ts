/** An application that has the packed package beside packages that it is to speed up. */
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { writeCodeBlocks } from '../recipes/code-blocks.js'
import { fromTarball } from './application.js'
import { once, toolsFolder } from './programs.js'

/** It lies inside this folder, so that every bundler finds those packages with no link to follow. */
export const dependents = once(async () => {
  const root = join(toolsFolder, '.cache/dependents')
  rmSync(root, { recursive: true, force: true })
  mkdirSync(root, { recursive: true })
  const installed = 'node_modules/curvewatt'
  cpSync(join(await fromTarball(), installed), join(root, installed), { recursive: true })
  cpSync(join(toolsFolder, 'dependents'), root, { recursive: true })
  writeFileSync(join(root, 'package.json'), '{ "private": true, "type": "module" }')
  writeCodeBlocks('recipes.md', root)
  return { root, load: createRequire(join(root, 'application.js')) }
})
