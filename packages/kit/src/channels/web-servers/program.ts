// What the three servers have in common: each can set a variable by matching a text against regular expressions.
import type { IndexingRule } from '@robotsmith/core/protocol'
import { hostRegex } from './regex.js'

/** Text with variables in it: `<host>`, `<url>` and `<agent>` from the request, or the name of a lookup. */
export type Template = string

/** A regular expression, and the value if it matches. The value may use `$1`. */
export type Case = [regex: string, value: string]

/** Sets a variable to the value of the first case that matches `input`, or else to nothing. */
export type Lookup = [name: string, input: Template, cases: Case[]]

/** Crawlers that obey the same rules. Each regular expression lacks its `^`, and any value means 403. */
export type RefusedCrawlers = [agents: string, urls: Case[]]

/** An environment that the server answers for. */
export interface Served {
  /** Its name, in letters, digits, `-` and `_`. */
  key: string
  /** With `*` for the hosts that no environment lists. */
  domains: string[]
  /** Its robots.txt, unless that is the built one. */
  text?: string
  refusals: RefusedCrawlers[]
  indexing: IndexingRule[]
}

export interface Syntax {
  write(all: Served[]): string[]
  /** In bytes. */
  longestLine: number
  /** What the server's own config needs, given the name of our file. */
  needs(name: string): string
}

/** A domain's own entry comes before any wildcard, and a longer wildcard before a shorter. */
export function hostCases(all: Served[]): Case[] {
  const rank = (domain: string): number => (domain.startsWith('*') ? domain.length : Number.MAX_SAFE_INTEGER)
  return all
    .flatMap(({ key, domains }) => domains.map((domain) => ({ key, domain })))
    .sort((a, b) => rank(b.domain) - rank(a.domain))
    .map(({ key, domain }) => [domain === '*' ? '^' : `^${hostRegex(domain)}$`, key])
}

export const environmentLookup = (all: Served[]): Lookup => ['environment', '<host>', hostCases(all)]

/** A template in a server's syntax, given how that reads the request and a variable. */
export const fill = (template: Template, request: Record<string, string>, variable: (name: string) => string): string =>
  template.replace(/<(\w+)>/g, (_, name: string) => request[name] ?? variable(`robotsmith_${name}`))
