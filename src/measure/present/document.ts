/** What is printed, as plain text in blocks, before a terminal, Markdown or LaTeX gives it a form. */

export interface Column {
  readonly title: string
  /** `prose` is text on the left that may run over several lines. */
  readonly align: 'left' | 'right' | 'prose'
}

export interface Table {
  /** What `report --table` calls it. */
  readonly name?: string
  readonly title?: string
  readonly columns: readonly Column[]
  /** Each has a cell for every column. */
  readonly rows: readonly (readonly string[])[]
  /** How many leading columns say what a row is about. Default: 1. */
  readonly keyColumns?: number
}

export type Block =
  | { readonly heading: string }
  /** Short statements, each on a line of its own. */
  | { readonly lines: readonly string[] }
  | { readonly table: Table }

export interface ColumnOf<Row> {
  readonly title: string
  readonly align?: Column['align']
  readonly cell: (row: Row) => string | undefined
}

/** A column with no cell in any row is left out. */
export function tableOf<Row>(rows: readonly Row[], columns: readonly ColumnOf<Row>[]): Table {
  const filled = columns
    .map(({ title, align = 'left', cell }) => ({
      title,
      align,
      cells: rows.map((row) => cell(row)),
    }))
    .filter(({ cells }) => cells.some(Boolean))
  return {
    columns: filled.map(({ title, align }) => ({ title, align })),
    rows: rows.map((_, i) => filled.map(({ cells }) => cells[i] ?? '')),
  }
}

/** The characters between two columns. */
export const columnGap = 2

/**
 * Moves the columns that pass `width` characters to further tables, which repeat the key columns
 * and hold only the rows that have a cell there.
 */
export function splitToFit(table: Table, width: number): Table[] {
  const { columns, rows, keyColumns = 1 } = table
  const widths = columns.map(({ title }, i) =>
    rows.reduce((most, row) => Math.max(most, row[i]?.length ?? 0), title.length),
  )
  const places = [...columns.keys()]
  const keys = places.slice(0, keyColumns)
  let group: number[] = []
  const groups = [group]
  for (const place of places.slice(keyColumns)) {
    const needed = [...keys, ...group, place].reduce(
      (sum, i) => sum + columnGap + (widths[i] as number),
      -columnGap,
    )
    if (needed > width && group.length > 0) {
      group = []
      groups.push(group)
    }
    group.push(place)
  }
  return groups.map((shown, part) => {
    const pick = <Item>(items: readonly Item[]) => [...keys, ...shown].map((i) => items[i] as Item)
    const filled = rows.filter((row) => part === 0 || shown.some((i) => row[i]))
    return { ...table, columns: pick(columns), rows: filled.map(pick) }
  })
}
