import { plainLine } from '../report/figures.js'
import type { Block, Table } from './document.js'

/** No markup, link, HTML or formula survives this, and a `|` does not end a cell. */
function escaped(text: string): string {
  return plainLine(text)
    .trim()
    .replace(/[\\`*_[\]|~$#@]|:(?=\/\/)|(?<=www)\.|^[-+=]|(?<=^\d+)[.)](?= |$)/gi, '\\$&')
    .replace(/[&<>]/g, (sign) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;' })[sign] as string)
}

function tableToMarkdown({ title, columns, rows }: Table): string {
  const line = (cells: readonly string[]) => `| ${cells.join(' | ')} |`
  return [
    ...(title ? [`${escaped(title)}:`, ''] : []),
    line(columns.map((column) => escaped(column.title))),
    line(columns.map(({ align }) => (align === 'right' ? '---:' : '---'))),
    ...rows.map((row) => line(row.map((cell) => escaped(cell.replace(/ +/g, ' '))))),
  ].join('\n')
}

/** GitHub's Markdown, in which every text stays text. */
export function toMarkdown(blocks: readonly Block[]): string {
  const written = blocks.map((block) => {
    if ('heading' in block) return `## ${escaped(block.heading)}`
    if ('lines' in block) return block.lines.map((line) => `- ${escaped(line)}`).join('\n')
    return tableToMarkdown(block.table)
  })
  return `${written.join('\n\n')}\n`
}
