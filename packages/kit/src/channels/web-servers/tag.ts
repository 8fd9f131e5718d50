// The X-Robots-Tag of a request, added up as in headerValue.
import { finalSlashForms, groupByKind, implies, namesQuery } from '@robotsmith/core/protocol'
import type { Case, Lookup, Served, Template } from './program.js'
import { capture, hostRegex, ROBOTS_TXT, urlRegex } from './regex.js'

interface Candidate {
  directive: string
  userAgent?: string
  /** Not empty if the directive's rule holds. */
  matches: Template
}

type LookUp = (input: Template, cases: Case[]) => Template

/** The lookups that work out a URL's X-Robots-Tag. The last lookup sets the variable `<tag>` to the header's value. */
export function tagLookups(all: Served[]): Lookup[] {
  const lookups: Lookup[] = []
  // They are only numbered, since nginx warns of many variables with long names.
  const lookUp: LookUp = (input, cases) => `<${lookups.push([`${lookups.length + 1}`, input, cases])}>`
  const parts = all.flatMap(({ key, indexing }) => {
    const candidates = groupByKind(indexing).flatMap((kind) => {
      const { host, except = [], directives, userAgent } = kind[0]
      const regexOf = (pattern: string): string =>
        `^${key} ${host ? hostRegex(host) : '\\S*'} ${urlRegex(pattern, namesQuery(pattern))}`
      const matches = lookUp('<environment> <host> <url>', [
        ...except.flatMap(finalSlashForms).map((pattern): Case => [regexOf(pattern), '']),
        ...kind.flatMap(({ pattern }) => finalSlashForms(pattern)).map((pattern): Case => [regexOf(pattern), 'yes']),
      ])
      return directives.map((directive) => ({ directive, userAgent, matches }))
    })
    return addUpLookups(lookUp, candidates)
  })
  const cases: Case[] = [
    [`^${ROBOTS_TXT}`, ''],
    [`^\\S+ ${capture('.+')}, $`, '$1'],
  ]
  return lookups.length > 0 ? [...lookups, ['tag', `<url> ${parts.join('')}`, cases]] : []
}

/** The parts of the header, each of which is empty or ends with a comma. */
function addUpLookups(lookUp: LookUp, candidates: Candidate[]): Template[] {
  const partOf = (own: Candidate, place: number): Template => {
    const makesNeedless = (other: Candidate, otherPlace: number): boolean => {
      if (!implies([other.directive], own.directive)) return false
      if (other.userAgent !== own.userAgent) return !other.userAgent
      return otherPlace < place || !implies([own.directive], other.directive)
    }
    const others = candidates.filter(makesNeedless).map(({ matches }) => matches)
    return lookUp(`${others.join('')}:${own.matches}`, [['^:yes$', `${own.directive}, `]])
  }
  const parts = candidates.map(partOf)
  const partsFor = (name?: string): Template => parts.filter((_, at) => candidates[at]?.userAgent === name).join('')
  const named = (name: string): Template => lookUp(partsFor(name), [[capture('.+'), `${name}: $1`]])
  return [partsFor(undefined), ...[...new Set(candidates.flatMap(({ userAgent }) => userAgent ?? []))].map(named)]
}
