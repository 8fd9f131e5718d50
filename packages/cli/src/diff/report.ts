import { count, listSome, printable, quote } from '@robotsmith/core/diagnostics'
import {
  type Change,
  type Diff,
  type DomainChange,
  describeDiff,
  describeIndexing,
  type IndexingChange,
  type Section,
  type Texts,
} from '@robotsmith/core/diff'
import { PRODUCTION } from '@robotsmith/core/environment'
import { type Cell, paint, table } from '../terminal.js'

/** A sentence about what was compared. `show` marks users' text in it, as each form of the report needs. */
export type Note = (show: (text: string) => string) => string

export interface Changes extends Diff {
  /** These two are empty unless both sides are configs. */
  indexing: IndexingChange[]
  domains: DomainChange[]
  notes: Note[]
}

interface Part extends Section {
  /** For changes that are not about some crawlers' access. */
  title: string
}

const STYLES = { loses: 'red', removed: 'red', gains: 'green', added: 'green' } as const
const SAME = 'The two mean the same to crawlers.'
const INEXACT = 'There are too many wildcards to compare them all, so more may differ.'
const MOST_NAMES = 8
/** A comment on GitHub holds 65,536 characters. */
const MOST_MARKDOWN_CHARACTERS = 60_000

/** A loss of the whole site comes first. Domains and indexing are next, since one line there can take the site out of search results. */
function partsOf(changes: Changes, texts: Texts): Part[] {
  const indexing = changes.indexing.map(describeIndexing)
  const domains = changes.domains.map(
    ({ host, before, after }): Change => ({
      verb: after === PRODUCTION ? 'gains' : 'loses',
      text: host,
      note: `now gets the file for ${after}, not ${before}`,
    }),
  )
  const access = describeDiff(changes, texts).map((section) => ({ ...section, title: 'The file' }))
  const isShutOut = (part: Part): boolean => part.changes.some(({ isWholeSite }) => isWholeSite)
  return [
    ...access.filter(isShutOut),
    ...(domains.length > 0 ? [{ title: 'Domains', userAgents: [], changes: domains }] : []),
    ...(indexing.length > 0 ? [{ title: 'Indexing', userAgents: [], changes: indexing }] : []),
    ...access.filter((part) => !isShutOut(part)),
  ]
}

export function plainReport(changes: Changes, texts: Texts): string {
  const parts = partsOf(changes, texts).map(({ title, userAgents, changes: all }) => {
    const rows = all.map(({ verb, text, note = '' }): Cell[] => [{ text: verb, style: STYLES[verb] }, text, note])
    return `${paint('bold', printable(listSome(userAgents, MOST_NAMES)) || title)}\n${table(rows, '  ')}`
  })
  const notes = changes.notes.map((note) => note(quote)).join('\n')
  return [...parts, changes.exact ? parts.length === 0 && SAME : INEXACT, notes].filter(Boolean).join('\n\n')
}

export const jsonReport = (changes: Changes): object => ({
  ...changes,
  notes: changes.notes.map((note) => note(quote)),
})

/** Users' text in a code span, whose fence is longer than any run of backticks in it. */
function code(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0)
  const fence = '`'.repeat(longest + 1)
  const padding = longest > 0 ? ' ' : ''
  return fence + padding + printable(text) + padding + fence
}

const markdownLine = ({ verb, text, note, isWholeSite }: Change): string =>
  `- ${verb} ${isWholeSite ? `**${text}**` : code(text)}${note ? `: ${code(note)}` : ''}`

export function markdownReport(changes: Changes, texts: Texts, environment: string | undefined): string {
  const lines = partsOf(changes, texts).flatMap(({ title, userAgents, changes: all }) => [
    `\n#### ${listSome(userAgents.map(code), MOST_NAMES) || title}\n`,
    ...all.map(markdownLine),
  ])
  const aboutBase = changes.notes.map((note) => note(code))
  let size = aboutBase.join('\n\n').length
  const shown = lines.filter((line) => {
    size += line.length + 1
    return size <= MOST_MARKDOWN_CHARACTERS
  })
  const notes = [
    shown.length < lines.length &&
      `…and ${count(lines.length - shown.length, 'more line')}. Run \`robotsmith diff\` to see them all.`,
    changes.exact ? lines.length === 0 && SAME : INEXACT,
    ...aboutBase,
  ].flatMap((note) => (note ? `\n${note}` : []))
  return [`### robots.txt${environment ? ` for ${code(environment)}` : ''}`, ...shown, ...notes].join('\n')
}
