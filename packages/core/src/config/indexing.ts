import { quote } from '../diagnostics/text.js'
import { type IndexingRule, type Instruction, keyOf } from '../protocol/indexing.js'
import { mayShareUrls } from '../protocol/indexing-relations.js'
import { noindexUrlHint } from '../protocol/path-hints.js'
import { type Pages, withExceptions } from './exceptions.js'
import type { Field, ListField } from './field.js'
import { readOtherNames, tokensOf } from './names.js'
import { readPaths } from './paths.js'
import type { FileConfig, IndexingConfig } from './types.js'

/** The keys that are true or false. */
export const FLAGS = [
  'noindex',
  'nofollow',
  'none',
  'nosnippet',
  'noarchive',
  'nocache',
  'notranslate',
  'noimageindex',
  'indexifembedded',
  'noai',
  'noimageai',
] as const

export const noindexOfAll = (path: string): IndexingRule => ({ pattern: '/', directives: ['noindex'], path })

export function readNoindex(given: Field<FileConfig['noindex']>): IndexingRule[] {
  if (typeof given.value === 'boolean') return given.value ? [noindexOfAll(given.path)] : []
  const paths = readPaths(given as ListField, noindexUrlHint)
  return paths.map(({ value, path }) => ({ pattern: value, directives: ['noindex'], path }))
}

/** `others` are the rules of the `noindex` key beside it. */
export function readIndexing(given: Field<IndexingConfig>[], others: IndexingRule[]): IndexingRule[] {
  const entries = given.map((entry) => ({ entry, pages: pagesOf(entry) }))
  const rules = entries.flatMap(({ entry, pages }) =>
    instructionsOf(entry).flatMap((instruction) => pages.map((each) => ({ ...each, ...instruction }))),
  )

  for (const { entry, pages } of entries)
    for (const flag of FLAGS.filter((key) => entry.value[key] === false)) {
      const winner = [...others, ...rules].find(
        ({ directives, pattern }) =>
          directives.includes(flag) && pages.some((own) => mayShareUrls(own.pattern, pattern)),
      )
      if (winner)
        entry
          .at(flag)
          .refuse(
            `is false, but rules add up, so it makes no exception to ${winner.path}.`,
            'Put these paths under "except" in that rule, and remove this one. A noindex key becomes indexing: { paths, except, noindex: true }.',
          )
    }
  return rules
}

function pagesOf(entry: Field<IndexingConfig>): Pages[] {
  const paths = entry.value.paths === undefined ? [entry.with('/')] : readPaths(entry.at('paths'), noindexUrlHint)
  return withExceptions(paths, readPaths(entry.at('except'), noindexUrlHint))
}

const isForBing = (directive: string): boolean => directive.startsWith('ai-')

/** Bing reads its own keys only under its name. */
function instructionsOf(entry: Field<IndexingConfig>): Instruction[] {
  const [all, userAgents] = [directivesOf(entry), userAgentsOf(entry.at('userAgent'))]
  const [forBing, directives] = [all.filter(isForBing), all.filter((each) => !isForBing(each))]
  if (forBing[0] && !userAgents.some((name) => !name || name === 'bingbot'))
    entry
      .at(keyOf(forBing[0]) as keyof IndexingConfig)
      .refuse("is read only by Bing, which this rule's userAgent leaves out.", 'Move it to a rule with no userAgent.')
  return [
    ...userAgents.map((userAgent) => ({ directives, userAgent })),
    { directives: forBing, userAgent: 'bingbot' },
  ].filter((instruction) => instruction.directives.length > 0)
}

/** What a header's name for a crawler may hold. */
const isToken = (name: string): boolean => /^[\w.-]+$/.test(name)

function userAgentsOf(list: ListField): (string | undefined)[] {
  const names = readOtherNames(list)
  if (list.value === undefined || names.some(({ value }) => value === '*')) return [undefined]
  const hint = 'Name a crawler such as "Googlebot", or leave userAgent out if the rule is for all.'
  if (list.items().length === 0) list.refuse('names no crawler.', hint, 'agent-invalid')
  for (const name of names.filter(({ value }) => !isToken(value.replace('@', ''))))
    name.refuse(`${quote(name.value)} can't be named in a header.`, hint, 'agent-invalid')
  return tokensOf(names).filter(isToken)
}

function directivesOf(entry: Field<IndexingConfig>): string[] {
  if (Object.keys(entry.value).every((key) => ['paths', 'except', 'userAgent'].includes(key)))
    entry.refuse('has no rule.', 'Add one, such as nofollow: true, or remove the entry.')
  const directives = entry.entries().flatMap(([key, field]) => {
    const { value } = field
    const refuse = (hint: string): [] => field.refuse(`can't be ${quote(String(value))}.`, hint)
    if ((FLAGS as readonly string[]).includes(key)) return !value ? [] : key === 'none' ? ['noindex', 'nofollow'] : key
    if (key === 'max-image-preview' || isForBing(key)) return `${key}:${value}`
    if (key === 'max-snippet' || key === 'max-video-preview')
      return Number.isSafeInteger(value) && Number(value) >= -1
        ? `${key}:${value}`
        : refuse('Give a whole number, or -1 for no limit.')
    // Any other key says which pages or crawlers the rule is for, or has been reported as unknown.
    if (key !== 'unavailable_after') return []
    const date = isoDate(value as string | Date)
    return date
      ? `${key}: ${date}`
      : refuse('Give a date as "2030-06-01", or with its time and zone as "2030-06-01T12:00:00Z".')
  })
  return [...new Set(directives)]
}

/** Crawlers ignore a date that they can't read, and the comma of RFC 822 would split the header. */
function isoDate(given: string | Date): string | undefined {
  const text = typeof given === 'string' ? given.trim() : given.toUTCString()
  const time = Date.parse(text)
  if (Number.isNaN(time)) return undefined
  if (/^(\w{3}, )?\d\d? \w{3} \d{4} \d\d:\d\d(:\d\d)? ([A-Z]{2,3}|[+-]\d{4})$/.test(text))
    return new Date(time).toISOString().replace('.000', '')
  const day = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$/.exec(text)?.[1]
  // JavaScript takes February 30 for a day in March.
  return day && new Date(day).toISOString().startsWith(day) ? text : undefined
}
