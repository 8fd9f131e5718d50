import type { ArrayExpression, Node, ObjectExpression } from '@babel/types'
import { endOf, startOf } from '@robotsmith/kit/files/syntax'

/** Edits only ever add text, so that nothing of the user's is lost or printed anew. */
export interface Insertion {
  at: number
  text: string
}

export const applyInsertions = (source: string, insertions: Insertion[]): string =>
  insertions
    .toSorted((a, b) => a.at - b.at)
    .reduceRight((result, { at, text }) => result.slice(0, at) + text + result.slice(at), source)

export const lineEndOf = (source: string): string => /\r\n|\r|\n/.exec(source)?.[0] ?? '\n'

/** The indentation before a position, if nothing else is before it on its line. */
function indentAt(source: string, position: number): string | undefined {
  const lineStart = Math.max(source.lastIndexOf('\n', position - 1), source.lastIndexOf('\r', position - 1)) + 1
  const before = source.slice(lineStart, position)
  return /^[ \t]*$/.test(before) ? before : undefined
}

/** Adds a last item to an array or an object, laid out as the others are. */
export function append(source: string, list: ArrayExpression | ObjectExpression, item: string): Insertion[] {
  const items: (Node | null)[] = list.type === 'ArrayExpression' ? list.elements : list.properties
  const last = items.findLast(Boolean)
  const close = endOf(list) - 1
  const closeIndent = indentAt(source, close)
  if (closeIndent === undefined) {
    if (last) return [{ at: endOf(last), text: `, ${item}` }]
    return [{ at: close, text: list.type === 'ObjectExpression' ? ` ${item} ` : item }]
  }
  const step = /^(\t| {2,4})(?=\S)/m.exec(source)?.[0] ?? '  '
  const indent = (last && indentAt(source, startOf(last))) ?? closeIndent + step
  const comma = list.extra?.trailingComma === undefined ? '' : ','
  const line = { at: close - closeIndent.length, text: indent + item + comma + lineEndOf(source) }
  return last && !comma ? [{ at: endOf(last), text: ',' }, line] : [line]
}
