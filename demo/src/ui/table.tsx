import type { ComponentChildren } from 'preact'
import type { Parent } from './parts.js'

export interface Column<Row> {
  readonly title: string
  /** A class for its cells. Figures take `figure`, which aligns them to the right. */
  readonly look?: string
  readonly cell: (row: Row) => ComponentChildren
}

/** Holds a table that may be wider than the screen. Its rows' names stay in view. */
export const Scroller = ({ label, children }: Parent & { label: string }) => (
  <section class="scroller" tabindex={0} aria-label={label}>
    {children}
  </section>
)

interface TableProps<Row> {
  readonly rows: readonly Row[]
  readonly columns: readonly Column<Row>[]
  readonly look?: string
}

/** The first column heads each row. A column with nothing in it is left out. */
export function Table<Row>({ rows, columns, look }: TableProps<Row>) {
  const filled = columns
    .map((column) => ({ ...column, cells: rows.map((row) => column.cell(row)) }))
    .filter(({ cells }) => cells.some(Boolean))
  const [names, ...others] = filled
  return (
    <table class={look}>
      <thead>
        <tr>
          {filled.map(({ title, look }) => (
            <th scope="col" class={look}>
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((_, row) => (
          <tr>
            <th scope="row" class={names?.look}>
              {names?.cells[row]}
            </th>
            {others.map(({ cells, look, title }) => (
              <td class={look} data-title={title}>
                {cells[row]}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}

/** A workload's id, which a narrow column breaks after its slashes. */
export const Id = ({ id }: { id: string }) => (
  <>
    {id.split('/').map((part, index, { length }) => (
      <>
        {index < length - 1 ? `${part}/` : part}
        <wbr />
      </>
    ))}
  </>
)
