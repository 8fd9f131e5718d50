// One built file is served on every domain, whatever its environment.
import type { Environment, ValidConfig } from '@robotsmith/core/config'
import { type Diagnostic, listSome, mistake, quote } from '@robotsmith/core/diagnostics'
import { environmentOf } from '@robotsmith/core/generate'
import { coversRule, headerValue, type IndexingRule, indexingMatcher, satisfies } from '@robotsmith/core/protocol'
import { type BuiltFile, isListable } from '../files/built.js'

/** The rules of `built`, and of each other environment that a domain has. `leftOut` is a domain that doesn't count. */
function rulesOfDomains(config: ValidConfig, built: Environment, leftOut?: string): IndexingRule[][] {
  const names = [...(config.domains ?? [])].flatMap(([host, name]) => (host === leftOut ? [] : name))
  return [...new Set([built.name, ...names])].map((name) => environmentOf(config, name).indexing)
}

/** The rules that a page may carry where a web server sends each domain its own. */
export function rulesOnEveryDomain(config: ValidConfig, built: Environment): IndexingRule[] {
  const lists = rulesOfDomains(config, built)
  const sets = lists.map((list) => new Set(list))
  const holdsIn = (list: Set<IndexingRule>, rule: IndexingRule): boolean =>
    list.has(rule) || [...list].some((other) => !other.host && satisfies([other], rule) && coversRule(other, rule))
  return [...new Set(lists.flat())].filter((rule) => sets.every((list) => holdsIn(list, rule)))
}

/** Where nothing adds a header to built files, all the domains must want the same for each. */
export function differingByDomain(config: ValidConfig, unlisted: Environment, files: BuiltFile[]): Diagnostic[] {
  const lists = rulesOfDomains(config, unlisted, '*')
  if (lists.length === 1) return []
  const matchers = lists.map((rules) => indexingMatcher(rules.filter(({ host }) => !host)))
  const differs = ({ urls }: BuiltFile): boolean =>
    new Set(matchers.map((rulesAt) => headerValue(rulesAt(urls)).split(', ').sort().join())).size > 1
  const names = files.filter((file) => isListable(file) && differs(file)).map(({ name }) => quote(name))
  if (names.length === 0) return []
  const message = `The indexing rules for ${listSome(names)} differ between domains, and this build serves one file to all of them.`
  const hint = 'Render those pages on demand, or make a separate build for the environment that differs.'
  return [mistake('noindex-fixed', message, hint)]
}
