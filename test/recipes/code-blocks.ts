import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/** A docs page or, for `page.md#Heading`, the section under that second-level heading. */
function read(place: string) {
  const [page, heading] = place.split('#')
  const text = readFileSync(new URL(`../../docs/${page}`, import.meta.url), 'utf8')
  if (!heading) return text
  const section = text.split(/^## /m).find((part) => part.startsWith(`${heading}\n`))
  if (!section) throw new Error(`${page} has no section "${heading}".`)
  return section
}

/** Writes each JavaScript block of a page or section to the file that its first line names. */
export function writeCodeBlocks(place: string, folder: string) {
  return [...read(place).matchAll(/^```js\n(.*?)^```/gms)].map(([, code = '']) => {
    const name = /^\/\/ ([\w-]+\.js)\n/.exec(code)?.[1]
    if (!name) throw new Error(`A code block of ${place} does not name its file:\n${code}`)
    writeFileSync(join(folder, name), code)
    return name
  })
}
