import { printable } from '@robotsmith/core/diagnostics'
import { Commented, type Draft } from './draft.js'

const WIDTH = 100

/** Keys whose single item reads better in a list, since more are likely to follow. */
const ALWAYS_LISTS = ['groups', 'cleanParam']

export const stringLiteral = (text: string): string => `'${printable(text.replace(/[\\']/g, '\\$&'))}'`

// An "@" at the start of a comment could speak to the type checker, as "@ts-nocheck" does.
const commentLine = (note: string): string =>
  `// ${printable(note.replaceAll('\t', ' ')).replace(/^[\s/]*[@#]/, '- $&')}`.trimEnd()

/** The source of a config. Each note is printed once: above its value, or at the end where that is gone. */
export function printConfig(draft: Draft, allNotes: ReadonlyMap<number, string[]>): string {
  const notes = new Map(allNotes)
  const take = (lines: number[]): string[] =>
    lines.flatMap((line) => {
      const found = notes.get(line) ?? []
      notes.delete(line)
      return found.map(commentLine)
    })

  /** The comments to go above a value, and its source. */
  function print(value: Draft, indent: string, key = ''): { above: string[]; source: string } {
    if (value instanceof Commented) {
      const above = take(value.lines)
      const inner = print(value.value, indent, key)
      return { above: above.concat(inner.above), source: inner.source }
    }
    if (Array.isArray(value) && value.length === 1 && !ALWAYS_LISTS.includes(key)) return print(value[0], indent)
    if (key === 'comment' && typeof value === 'string' && value.includes('\n'))
      return { above: [], source: `${enclose('[', itemsOf(value.split('\n'), indent), ']', indent, true)}.join('\\n')` }
    if (Array.isArray(value))
      return { above: [], source: enclose('[', itemsOf(value, indent), ']', indent, key === 'groups') }
    if (typeof value === 'object')
      return { above: [], source: enclose('{', itemsOf(value, indent), '}', indent, false) }
    return { above: [], source: typeof value === 'string' ? stringLiteral(value) : String(value) }
  }

  function itemsOf(container: Draft[] | Record<string, Draft>, indent: string): string[] {
    return Object.entries(container).flatMap(([key, value]) => {
      if (value === undefined || (Array.isArray(value) && value.length === 0)) return []
      const { above, source } = print(value, `${indent}  `, indent === '' ? key : '')
      const label = Array.isArray(container) ? '' : `${/^[a-z]\w*$/i.test(key) ? key : stringLiteral(key)}: `
      return [...above, `${label}${source},`]
    })
  }

  const items = itemsOf(draft as Record<string, Draft>, '').concat(take([...notes.keys()]))
  const body = items.length > 0 ? enclose('{', items, '}', '', true) : '{}'
  return `import { defineConfig } from 'robotsmith'\n\nexport default defineConfig(${body})\n`
}

function enclose(open: string, items: string[], close: string, indent: string, isBroken: boolean): string {
  const padding = open === '{' ? ' ' : ''
  const oneLine = `${open}${padding}${items.join(' ').slice(0, -1)}${padding}${close}`
  const fits = indent.length + oneLine.length + 14 <= WIDTH && !oneLine.includes('\n')
  if (fits && !isBroken && !items.some((item) => item.startsWith('//'))) return oneLine
  return `${open}\n${items.map((item) => `${indent}  ${item}\n`).join('')}${indent}${close}`
}
