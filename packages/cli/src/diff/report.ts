import { count, listSome, printable } from '@robotsmith/core/diagnostics'
import {
  type Change,
  type Diff,
  type DomainChange,
  describeDiff,
  describeIndexing,
  type IndexingChange,
  type Texts,
} from '@robotsmith/core/diff'
import { PRODUCTION } from '@robotsmith/core/environment'
import { type Cell, paint, table } from '../terminal.js'

/** Marks users' text in a sentence, as one form of the report needs. */
export type Show = (text: string) => string

export interface Changes extends Diff {
  /** These two are empty unless both sides are configs. */
  indexing: IndexingChange[]
  domains: DomainChange[]
  /** Sentences about what was compared. */
  notes: string[]
}

interface Part {
  title: string
  changes: Change[]
}

const STYLES = { loses: 'red', removed: 'red', gains: 'green', added: 'green' } as const
const SAME = 'The two mean the same to crawlers.'
const INEXACT = 'There are too many wildcards to compare them all, so more may differ.'
const MOST_NAMES = 8
/** A comment on GitHub holds 65,536 characters. */
const MOST_MARKDOWN_CHARACTERS = 60_000

/** A loss of the whole site comes first. Domains and indexing are next, since one line there can take the site out of search results. */
function partsOf(changes: Changes, texts: Texts, show: Show): Part[] {
  const domains = changes.domains.map(
    ({ host, before, after }): Change => ({
      verb: after === PRODUCTION ? 'gains' : 'loses',
      text: host,
      note: `now gets the file for ${after}, not ${before}`,
    }),
  )
  const access = describeDiff(changes, texts).map((section) => ({
    ...section,
    title: listSome(section.userAgents.map(show), MOST_NAMES) || 'The file',
  }))
  const isShutOut = (part: Part): boolean => part.changes.some(({ isWholeSite }) => isWholeSite)
  return [
    ...access.filter(isShutOut),
    { title: 'Domains', changes: domains },
    { title: 'Indexing', changes: changes.indexing.map(describeIndexing) },
    ...access.filter((part) => !isShutOut(part)),
  ].filter((part) => part.changes.length > 0)
}

export function plainReport(changes: Changes, texts: Texts): string {
  const parts = partsOf(changes, texts, printable).map(({ title, changes: all }) => {
    const rows = all.map(({ verb, text, note = '' }): Cell[] => [{ text: verb, style: STYLES[verb] }, text, note])
    return `${paint('bold', title)}\n${table(rows, '  ')}`
  })
  const outcome = changes.exact ? parts.length === 0 && SAME : INEXACT
  return [...parts, outcome, changes.notes.join('\n')].filter(Boolean).join('\n\n')
}

/** Users' text in a code span, whose fence is longer than any run of backticks in it. */
export function code(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0)
  const fence = '`'.repeat(longest + 1)
  const padding = longest > 0 ? ' ' : ''
  return fence + padding + printable(text) + padding + fence
}

const markdownLine = ({ verb, text, note, isWholeSite }: Change): string =>
  `- ${verb} ${isWholeSite ? `**${text}**` : code(text)}${note ? `: ${code(note)}` : ''}`

export function markdownReport(changes: Changes, texts: Texts, environment: string | undefined): string {
  const lines = partsOf(changes, texts, code).flatMap(({ title, changes: all }) => [
    `\n#### ${title}\n`,
    ...all.map(markdownLine),
  ])
  let size = changes.notes.join('\n\n').length
  const shown = lines.filter((line) => {
    size += line.length + 1
    return size <= MOST_MARKDOWN_CHARACTERS
  })
  const notes = [
    shown.length < lines.length &&
      `…and ${count(lines.length - shown.length, 'more line')}. Run \`robotsmith diff\` to see them all.`,
    changes.exact ? lines.length === 0 && SAME : INEXACT,
    ...changes.notes,
  ].flatMap((note) => (note ? `\n${note}` : []))
  return [`### robots.txt${environment ? ` for ${code(environment)}` : ''}`, ...shown, ...notes].join('\n')
}
