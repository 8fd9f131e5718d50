// One page can answer many addresses: an app's routes, any query, and every host. A script adds the tags for its own.
import { createHash } from 'node:crypto'
import {
  finalSlashForms,
  groupByKind,
  type IndexingRule,
  type Instruction,
  namesQuery,
  spelledOut,
} from '@robotsmith/core/protocol'

/** Each must match the whole of a path with its query, or of the path alone. */
type Patterns = [withQuery: string[], withoutQuery?: string[]]

/** A tag, and where it holds. Live sites may have the script of 0.2.0, whose entries end after the first patterns. */
type Entry = [name: string, content: string, host: string, ...Patterns, except?: Patterns, exceptHosts?: string[]]

export const SCRIPT_NAME = /^robotsmith-[\da-f]{8}\.js$/

/** The entries for an address, given in each of its spellings. It runs in the browser, so it uses nothing outside itself. */
function entriesAt(entries: Entry[], hostname: string, urls: string[]): Entry[] {
  const host = hostname.replace(/\.$/, '')
  const isHost = (name: string): boolean => (name[0] === '*' ? host.endsWith(name.slice(1)) : host === name)
  const fits = (text: string, pattern: string): boolean => {
    const [head = '', ...parts] = pattern.split('*')
    const tail = parts.pop()
    if (tail === undefined) return text === head
    let at = head.length
    for (const part of parts) {
      at = text.indexOf(part, at)
      if (at < 0) return false
      at += part.length
    }
    return text.startsWith(head) && text.slice(at).endsWith(tail)
  }
  const matches = ([withQuery, withoutQuery = []]: Patterns): boolean =>
    urls.some(
      (url) =>
        withQuery.some((pattern) => fits(url, pattern)) ||
        withoutQuery.some((pattern) => fits(url.replace(/\?.*/, ''), pattern)),
    )
  return entries.filter(([, , only, withQuery, withoutQuery, except, exceptHosts]) => {
    const isLeftOut = (except && matches(except)) || exceptHosts?.some(isHost)
    return isHost(only || '*') && matches([withQuery, withoutQuery]) && !isLeftOut
  })
}

/**
 * It runs in the browser. The app may have changed `location` by then, so it asks which address was fetched.
 * Chromium encodes `|` and `^` in a path and `'` in a query, where a rule may have them as they are.
 */
function addTags(find: typeof entriesAt, entries: Entry[]): void {
  const fetched = performance.getEntriesByType('navigation')[0]?.name ?? location.href
  const url = fetched.replace(/^\w+:\/\/[^/]*|#.*/g, '').replace(/%[\da-f]{2}/gi, (code) => code.toUpperCase())
  const plain = url
    .replace(/^[^?]*/, (path) => path.replace(/%7C|%5E/g, decodeURIComponent))
    .replace(/\?.*/, (query) => query.replace(/%27/g, "'"))
  for (const [name, content] of find(entries, location.hostname, [url, plain])) {
    const tag = document.createElement('meta')
    tag.name = name
    tag.content = content
    tag.dataset.hid = 'robotsmith'
    tag.dataset.robotsmith = ''
    document.head.append(tag)
  }
}

function patternsOf(patterns: string[]): [string[], string[]] {
  const spelled = [...new Set(patterns.flatMap(finalSlashForms).map(spelledOut))]
  return [spelled.filter(namesQuery), spelled.filter((pattern) => !namesQuery(pattern))]
}

/** The name changes with the rules, so that no cache serves an old script. Its tags are spelled as a built page's are. */
export function scriptFor(rules: readonly IndexingRule[]): { name: string; text: string } {
  const entries = groupByKind(rules).map((kind): Entry => {
    const [{ userAgent = 'Robots', directives, host = '', except = [], exceptHosts = [] }] = kind
    const patterns = patternsOf(kind.map(({ pattern }) => pattern))
    return [userAgent, directives.join(', '), host, ...patterns, patternsOf(except), exceptHosts]
  })
  const text = `(${addTags})(${entriesAt}, ${JSON.stringify(entries)})\n`
  return { name: `robotsmith-${createHash('sha256').update(text).digest('hex').slice(0, 8)}.js`, text }
}

/** Gives a function that finds what a script of ours says at an encoded path and query. Any other text says nothing. */
export function rulesOfScript(text: string): (hostname: string, url: string) => Instruction[] {
  const json = /^\(function.*\n[ \t]*\}(?:, |\)\()([^\n]*)\)$/s.exec(text.trimEnd())?.[1]
  const instructionOf = ([name, content]: Entry): Instruction => ({
    directives: content.split(', '),
    userAgent: /^robots$/i.test(name) ? undefined : name,
  })
  let entries: Entry[] | undefined
  return (hostname, url) => {
    try {
      entries ??= JSON.parse(json ?? '[]') as Entry[]
      return entriesAt(entries, hostname, [url]).map(instructionOf)
    } catch {
      entries = []
      return []
    }
  }
}
