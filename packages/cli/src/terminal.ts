import { styleText } from 'node:util'
import { count, type Diagnostic, formatDiagnostic, printable, type Severity } from '@robotsmith/core/diagnostics'

type Style = 'red' | 'green' | 'yellow' | 'cyan' | 'bold' | 'dim'
type Stream = NodeJS.WriteStream

export const paint = (style: Style, text: string, stream: Stream = process.stdout): string =>
  stream.isTTY && stream.hasColors() ? styleText(style, text) : text

export const print = (text: string, stream: Stream = process.stdout): void => void stream.write(`${text}\n`)

/** A message, as opposed to a result. */
export const tell = (text: string): void => print(text, process.stderr)

/** JSON leaves some control characters as they are, and `printable` spells them as JSON does. */
export const printJson = (value: unknown): void =>
  print(JSON.stringify(value, null, 2).split('\n').map(printable).join('\n'))

const SEVERITY_STYLES: Record<Severity, Style> = { error: 'red', warning: 'yellow', info: 'cyan' }

export function printDiagnostics(diagnostics: Diagnostic[], file: string | undefined, stream: Stream): void {
  for (const found of diagnostics) {
    const [what, ...fix] = formatDiagnostic(found, file).split('\n')
    print(
      `${paint(SEVERITY_STYLES[found.severity], found.severity, stream)} ${what}\n${paint('dim', fix.join('\n'), stream)}`,
      stream,
    )
  }
}

export function summary(diagnostics: Diagnostic[]): string {
  const of = (severity: Severity): number => diagnostics.filter((found) => found.severity === severity).length
  return of('error') + of('warning') === 0
    ? 'No problems found.'
    : `${count(of('error'), 'error')}, ${count(of('warning'), 'warning')}.`
}

export type Cell = string | { text: string; style: Style }

const WIDEST_COLUMN = 48

/** Rows in aligned columns. Cells may hold users' text. */
export function table(rows: Cell[][], indent = ''): string {
  const textOf = (cell: Cell): string => printable(typeof cell === 'string' ? cell : cell.text)
  const widths: number[] = []
  for (const row of rows)
    for (const [column, cell] of row.entries())
      widths[column] = Math.max(widths[column] ?? 0, Math.min(textOf(cell).length, WIDEST_COLUMN))
  const padded = (cell: Cell, column: number): string => {
    const text = textOf(cell)
    const padding = ' '.repeat(Math.max((widths[column] ?? 0) - text.length, 0))
    return (typeof cell === 'string' ? text : paint(cell.style, text)) + padding
  }
  return rows.map((row) => (indent + row.map(padded).join('  ')).trimEnd()).join('\n')
}

export const heading = (...titles: string[]): Cell[] => titles.map((text) => ({ text, style: 'bold' }))
