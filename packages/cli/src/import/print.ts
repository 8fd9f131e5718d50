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

  /** A value's source. The comments that go above it are added to `above`. */
  function print(value: Draft, above: string[], indent: string, key = ''): string {
    if (value instanceof Commented) {
      for (const comment of take(value.lines)) above.push(comment)
      return print(value.value, above, indent, key)
    }
    if (Array.isArray(value))
      return value.length === 1 && !ALWAYS_LISTS.includes(key)
        ? print(value[0], above, indent)
        : enclose('[', itemsOf(value, indent), ']', indent, key === 'groups')
    if (typeof value === 'object') return enclose('{', itemsOf(value, indent), '}', indent, false)
    if (typeof value !== 'string') return String(value)
    if (key !== 'comment' || !value.includes('\n')) return stringLiteral(value)
    return `${enclose('[', itemsOf(value.split('\n'), indent), ']', indent, true)}.join('\\n')`
  }

  function itemsOf(container: Draft[] | Record<string, Draft>, indent: string): string[] {
    return Object.entries(container).flatMap(([key, value]) => {
      if (value === undefined || (Array.isArray(value) && value.length === 0)) return []
      const above: string[] = []
      const source = print(value, above, `${indent}  `, indent === '' ? key : '')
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
