import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/** Writes each JavaScript block of a docs page to the file that its first line names. */
export function writeCodeBlocks(page, folder) {
  const text = readFileSync(new URL(`../../docs/${page}`, import.meta.url), 'utf8')
  return [...text.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => {
    const name = /^\/\/ ([\w-]+\.js)\n/.exec(code)?.[1]
    if (!name) throw new Error(`A code block of ${page} does not name its file:\n${code}`)
    writeFileSync(join(folder, name), code)
    return name
  })
}
