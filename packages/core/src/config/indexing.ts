import { expand } from '../crawlers/registry.js'
import { mistake } from '../diagnostics/diagnostic.js'
import { quote } from '../diagnostics/text.js'
import { type IndexingRule, type Instruction, keyOf } from '../protocol/indexing.js'
import { mayShareUrls } from '../protocol/indexing-relations.js'
import { noindexUrlHint } from '../protocol/path-hints.js'
import { withExceptions } from './exceptions.js'
import { readOtherNames } from './names.js'
import { placeOf, readRules } from './rule-layers.js'
import type { FileConfig, IndexingConfig } from './types.js'
import { definedEntries, keyPath, type Placed, placed, type ReportMistake, toList } from './values.js'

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

export function readNoindex(given: FileConfig['noindex'], place: string, report: ReportMistake): IndexingRule[] {
  if (typeof given === 'boolean') return given ? [noindexOfAll(place)] : []
  return readRules('disallow', given, place, report, noindexUrlHint).map((rule) => ({
    pattern: rule.pattern,
    directives: ['noindex'],
    path: placeOf(rule),
  }))
}

/** `others` are the rules of the `noindex` key beside it. */
export function readIndexing(
  given: FileConfig['indexing'],
  place: string,
  others: IndexingRule[],
  report: ReportMistake,
): IndexingRule[] {
  const entries = placed<IndexingConfig>(given, place).map((entry) => ({
    ...entry,
    patterns: patternsOf(entry, report),
  }))
  const rules = entries.flatMap(({ patterns, ...entry }) => {
    const [directives, userAgents] = [directivesOf(entry, report), userAgentsOf(entry, report)]
    return instructionsOf(directives, userAgents, entry.path, report).flatMap((instruction) =>
      patterns.map(({ value, ...rest }) => ({ pattern: value, ...instruction, ...rest })),
    )
  })

  for (const { value, path, patterns } of entries)
    for (const flag of FLAGS.filter((key) => value[key] === false)) {
      const winner = [...others, ...rules].find(
        ({ directives, pattern }) =>
          directives.includes(flag) && patterns.some((own) => mayShareUrls(own.value, pattern)),
      )
      const message = `is false, but rules add up, so it makes no exception to ${winner?.path}.`
      if (winner)
        report(
          mistake(
            'invalid-value',
            message,
            'Put these paths under "except" in that rule, and remove this one. A noindex key becomes indexing: { paths, except, noindex: true }.',
          ),
          keyPath(path, flag),
        )
    }
  return rules
}

const isForBing = (directive: string): boolean => directive.startsWith('ai-')

/** Bing reads its own keys only under its name. */
function instructionsOf(
  all: string[],
  userAgents: (string | undefined)[],
  path: string,
  report: ReportMistake,
): Instruction[] {
  const [forBing, directives] = [all.filter(isForBing), all.filter((each) => !isForBing(each))]
  if (forBing[0] && !userAgents.some((name) => !name || name === 'bingbot'))
    report(
      mistake(
        'invalid-value',
        "is read only by Bing, which this rule's userAgent leaves out.",
        'Move it to a rule with no userAgent.',
      ),
      keyPath(path, keyOf(forBing[0])),
    )
  return [
    ...userAgents.map((userAgent) => ({ directives, userAgent })),
    { directives: forBing, userAgent: 'bingbot' },
  ].filter((instruction) => instruction.directives.length > 0)
}

function patternsOf(
  { value: { paths, except }, path }: Placed<IndexingConfig>,
  report: ReportMistake,
): ReturnType<typeof withExceptions> {
  const read = (given: IndexingConfig['paths'], key: string): Placed[] =>
    readRules('disallow', given, `${path}.${key}`, report, noindexUrlHint).map((rule) => ({
      value: rule.pattern,
      path: placeOf(rule),
    }))
  return withExceptions(
    paths === undefined ? [{ value: '/', path }] : read(paths, 'paths'),
    read(except, 'except'),
    report,
  )
}

/** What a header's name for a crawler may hold. */
const isToken = (name: string): boolean => /^[\w.-]+$/.test(name)

function userAgentsOf(
  { value: { userAgent = '*' }, path }: Placed<IndexingConfig>,
  report: ReportMistake,
): (string | undefined)[] {
  const place = `${path}.userAgent`
  const hint = 'Name a crawler such as "Googlebot", or leave userAgent out if the rule is for all.'
  if (toList(userAgent).length === 0) report(mistake('agent-invalid', 'names no crawler.', hint), place)
  const names = readOtherNames(userAgent, place, report)
  if (names.some(({ value }) => value === '*')) return [undefined]
  for (const name of names.filter(({ value }) => !isToken(value.replace('@', ''))))
    report(mistake('agent-invalid', `${quote(name.value)} can't be named in a header.`, hint), name.path)
  return [
    ...new Set(
      names
        .flatMap(({ value }) => expand(value))
        .filter(isToken)
        .map((name) => name.toLowerCase()),
    ),
  ]
}

function directivesOf(
  { value: { paths: _paths, except: _except, userAgent: _userAgent, ...given }, path }: Placed<IndexingConfig>,
  report: ReportMistake,
): string[] {
  if (Object.keys(given).length === 0)
    report(mistake('invalid-value', 'has no rule.', 'Add one, such as nofollow: true, or remove the entry.'), path)
  const directives = definedEntries<unknown>(given).flatMap(([key, value]) => {
    const refuse = (hint: string): [] => {
      report(mistake('invalid-value', `can't be ${quote(String(value))}.`, hint), keyPath(path, key))
      return []
    }
    if ((FLAGS as readonly string[]).includes(key)) return !value ? [] : key === 'none' ? ['noindex', 'nofollow'] : key
    if (key === 'max-image-preview' || isForBing(key)) return `${key}:${value}`
    if (key === 'max-snippet' || key === 'max-video-preview')
      return Number.isSafeInteger(value) && Number(value) >= -1
        ? `${key}:${value}`
        : refuse('Give a whole number, or -1 for no limit.')
    // An unknown key has been reported.
    if (key !== 'unavailable_after') return []
    const date = isoDate(value as string | Date)
    return date
      ? `${key}: ${date}`
      : refuse('Give a date as "2030-06-01", or with its time and zone as "2030-06-01T12:00:00Z".')
  })
  return [...new Map(directives.map((each) => [keyOf(each), each])).values()]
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
