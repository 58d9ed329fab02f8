import { type Child, h } from './dom.js'

export interface Column<Row> {
  readonly title: string
  /** A class for its cells. Figures take `figure`, which aligns them to the right. */
  readonly look?: string
  readonly cell: (row: Row) => Child
}

/** Holds a table that may be wider than the screen, and lets the keyboard scroll it. */
export const scroller = (label: string, ...content: Child[]) =>
  h('div', { class: 'scroller', role: 'region', tabindex: 0, 'aria-label': label }, content)

/** The first column heads each row. A column with nothing in it is left out. */
export function table<Row>(rows: readonly Row[], columns: readonly Column<Row>[]): HTMLElement {
  const filled = columns
    .map((column) => ({ ...column, cells: rows.map((row) => column.cell(row)) }))
    .filter(({ cells }) => cells.some(Boolean))
  const head = filled.map(({ title, look }) => h('th', { scope: 'col', class: look }, title))
  const body = rows.map((_, row) =>
    h(
      'tr',
      {},
      filled.map(({ cells, look, title }, column) =>
        column === 0
          ? h('th', { scope: 'row', class: look }, cells[row])
          : h('td', { class: look, 'data-title': title }, cells[row]),
      ),
    ),
  )
  return h('table', {}, h('thead', {}, h('tr', {}, head)), h('tbody', {}, body))
}
