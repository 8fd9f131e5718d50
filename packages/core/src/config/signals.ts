import { fitsLine, type Setting } from './directives.js'
import type { Field, ListField } from './field.js'
import { readPaths } from './paths.js'
import type { Rules } from './types.js'

const SPELLINGS = [
  ['contentSignal', 'Content-Signal', 'yes', 'no'],
  ['contentUsage', 'Content-Usage', 'y', 'n'],
] as const

/** One setting for each key and path of `contentSignal` and `contentUsage`, so that each is inherited by itself. */
export function readSignals(rules: Field<Rules>): Setting[] {
  const settings: Setting[] = []
  for (const [name, key, yes, no] of SPELLINGS)
    for (const entry of rules.at(name).items()) {
      const items = entry
        .entries()
        .filter(([item]) => item !== 'paths')
        .map(([item, { value }]: [string, Field<unknown>]) => ({
          item,
          text: `${item}=${value === true ? yes : value || no}`,
        }))
      for (const prefix of prefixesOf(entry.at('paths')))
        if (fitsLine(key, entry.with(prefix + items.map(({ text }) => text).join(', '))))
          for (const { item, text } of items)
            settings.push({ id: `${key} ${prefix}${item}`, key, values: [text], listPrefix: prefix, path: entry.path })
    }
  return settings
}

/** Crawlers see a path in these lines only where it starts with `/`. */
const prefixesOf = (paths: ListField): string[] =>
  paths.value === undefined ? [''] : readPaths(paths).map(({ value }) => `${value.replace(/^\*/, '/*')} `)
