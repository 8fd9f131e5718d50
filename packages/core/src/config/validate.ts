import type { Diagnostic } from '../diagnostics/diagnostic.js'
import { closest, suggest } from '../diagnostics/suggest.js'
import { type Choices, choicesOf, PRODUCTION } from '../environment/decision.js'
import { webUrl } from '../protocol/encoding.js'
import type { IndexingRule } from '../protocol/indexing.js'
import { readBranches } from './branches.js'
import { checkOwnHost, type Domains, readDomains } from './domains.js'
import { Field } from './field.js'
import { type FileSettings, readFileSettings } from './file.js'
import { noindexOfAll } from './indexing.js'
import { readMirrors } from './mirrors.js'
import { blockAt, type Targets } from './rule-layers.js'
import { checkShape } from './shape.js'
import type { Access, EnvironmentConfig } from './types.js'
import type { ReportMistake } from './values.js'
import { readWebServer, type WebServer } from './web-server.js'

/** An environment, with all that it inherits filled in. */
export interface Environment extends Omit<FileSettings, 'targets' | 'noindex' | 'indexing'> {
  name: string
  access: Access
  /** Production, or an environment that the config mentions. */
  isDeclared: boolean
  /** Those of `noindex`, `indexing` and `mirrors`. */
  indexing: IndexingRule[]
  /** The rules that it starts from, then its own. */
  scopes: Targets[]
  /** With `access: 'noindex'`, search engines start from these instead. */
  searchScopes?: Targets[]
}

export interface ValidConfig extends Choices {
  environments: ReadonlyMap<string, Environment>
  domains?: Domains
  webServer?: WebServer
}

const CLOSED_BY_DEFAULT = ['preview', 'staging', 'development', 'test']
const CLOSED: Targets = new Map([['*', { name: '*', path: '', groups: [blockAt('')] }]])

/**
 * Checks a config. What has a mistake is left out of the result, which is then good only for finding more.
 * `defaultSite` is the framework's public URL, and `platformSite` the platform's.
 */
export function validate(
  input: unknown,
  defaultSite?: string,
  platformSite?: string,
): { config: ValidConfig; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = []
  const reported = new Set<string>()
  const report: ReportMistake = (diagnostic, path) => {
    // A value of the wrong type was dropped, and its absence is no second mistake.
    if (!reported.has(path)) diagnostics.push({ ...diagnostic, path })
    if (diagnostic.code === 'invalid-value')
      reported.add(path.replace(/\.(access|type|userAgent|params|allowed|blocked|indexable)$/, ''))
  }
  const given = new Field(checkShape(input, report), '', report)
  const production = readFileSettings(given)
  const indexing = indexingOf(production, {})
  const byLowerName = new Map<string, Environment>([
    [
      PRODUCTION,
      { ...production, name: PRODUCTION, access: 'public', isDeclared: true, indexing, scopes: [production.targets] },
    ],
  ])

  const add = (written: string, own: Field<EnvironmentConfig>, isDeclared: boolean): void => {
    const lower = written.trim().toLowerCase()
    const isBuiltIn = CLOSED_BY_DEFAULT.includes(lower)
    const { access } = own.value
    const invalid = (message: string, hint: string): [] => own.refuse(message, hint, 'environment-invalid')
    if (lower === PRODUCTION)
      invalid(
        "can't be declared: the top level describes production.",
        'Move its keys there, and join any list with the one that is there already.',
      )
    else if (byLowerName.has(lower)) invalid('is declared twice, since names are matched without case.', 'Keep one.')
    else if (!lower) invalid('has no name.', 'Name it, such as "qa".')
    else {
      if (!access && !isBuiltIn) invalid('has no access, which says whether crawlers are let in.', accessHint(lower))
      const name = isBuiltIn ? lower : written.trim()
      const settings = readFileSettings(own)
      if (access === 'noindex' && settings.noindex)
        invalid(
          "has both access: 'noindex', which covers every page, and a noindex of its own.",
          'Remove its noindex key.',
        )
      byLowerName.set(lower, { name, isDeclared, ...inherit(production, settings, access ?? 'closed', own.path) })
    }
  }
  for (const [written, own] of given.at('environments').entries()) add(written, own, true)
  for (const name of CLOSED_BY_DEFAULT)
    if (!byLowerName.has(name)) add(name, new Field({}, `environments.${name}`, report), false)
  const all = [...byLowerName.values()]
  const { names, publicNames } = choicesOf(all)
  const open = all.filter(({ access }) => access === 'public')

  const productionBranches = readBranches(given.at('productionBranch'))
  const domains = given.value.domains && readDomains(given.at('domains'), names)
  for (const { name, site } of open) {
    const ownSite = name === PRODUCTION ? (site?.value ?? defaultSite) : site !== production.site && site?.value
    if (domains && ownSite) checkOwnHost(ownSite, name, given.at('domains').with(domains), publicNames)
  }
  const publicSites = open.flatMap((environment) => addressesOf(environment, defaultSite ?? platformSite))
  const mirrors = readMirrors(given.at('mirrors'), publicSites)
  for (const environment of all) environment.indexing.push(...mirrors)
  const [webServer] = given.at('webServer').items().map(readWebServer)
  const { requireEnvironment } = given.value
  const environments = new Map(all.map((environment) => [environment.name, environment]))
  return {
    config: { names, publicNames, productionBranches, requireEnvironment, domains, suggest, environments, webServer },
    diagnostics,
  }
}

/** Where nothing gives a site's address, its sitemaps show it. */
function addressesOf({ site, sitemaps = [] }: Environment, fallback: string | undefined): string[] {
  const given = site?.value ?? fallback
  if (given === undefined) return sitemaps.flatMap(({ value }) => webUrl(value)?.href ?? [])
  return given ? [given] : []
}

function indexingOf(
  production: FileSettings,
  { noindex = production.noindex, indexing = production.indexing }: Partial<FileSettings>,
): IndexingRule[] {
  return [...(noindex ?? []), ...(indexing ?? [])]
}

function inherit(
  production: FileSettings,
  own: FileSettings,
  access: Access,
  path: string,
): Omit<Environment, 'name' | 'isDeclared'> {
  const fromProduction = [production.targets, own.targets]
  const indexing = indexingOf(
    production,
    access === 'noindex' ? { ...own, noindex: [noindexOfAll(`${path}.access`)] } : own,
  )
  if (access === 'public') return { ...production, ...own, access, indexing, scopes: fromProduction }
  const { site, comment, lint } = production
  const closed = { site, comment, lint, sitemaps: [], ...own, access, indexing, scopes: [CLOSED, own.targets] }
  if (access === 'closed') return closed
  return { ...closed, searchScopes: fromProduction }
}

function accessHint(name: string): string {
  const meant = closest(name, CLOSED_BY_DEFAULT, 1)
  const start = meant ? `Did you mean "${meant}"? If not, add` : 'Add'
  return `${start} access: 'closed' if it is a test copy, or access: 'public' if it should be in search results.`
}
