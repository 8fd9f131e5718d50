// A running site as `check` reads it: its home page, its sitemaps, and one URL of each noindex rule.
import type { Environment } from '@robotsmith/core/config'
import { type Diagnostic, distinct } from '@robotsmith/core/diagnostics'
import { indexingFinder, keepsOutOfSearch } from '@robotsmith/core/generate'
import { applyLintSettings, fold } from '@robotsmith/core/lint'
import { read, webUrl } from '@robotsmith/core/protocol'
import type { RobotsInput } from '../../input/read-input.js'
import { movedSite } from '../rules/moved-site.js'
import { unsentNoindexRules } from '../rules/noindex-rules.js'
import { runChecks } from '../run.js'
import { addFinding, blockingRule, type CheckedSite, type Listed, newSite, unreadable } from '../site.js'
import { isFailure, openServer } from './server.js'

/** `isStated` says that the user named the environment. */
export async function checkServer(
  { name, text }: RobotsInput,
  environment: Environment | undefined,
  isStated: boolean,
): Promise<Diagnostic[]> {
  const url = new URL(name)
  const rulesFor = indexingFinder({ indexing: environment?.indexing.filter(keepsOutOfSearch) ?? [] })
  const site: CheckedSite = {
    ...newSite(url.origin, read(text)),
    isLinted: true,
    stated: isStated ? environment?.name : undefined,
    noindexRuleAt: (path) => rulesFor(site.agent, url.origin + path)[0],
  }
  const isPublic = !environment || environment.access === 'public'
  const server = openServer(url.origin, site)
  const listed: Listed[] = []
  for await (const entries of server.readSitemaps())
    for (const entry of entries) if (isPublic && entry.path && blockingRule(site, entry.path)) listed.push(entry)
  const told = (found: Diagnostic[]): Diagnostic[] => fold(applyLintSettings(found, environment?.lint))
  if (isStated && environment?.access === 'closed') return told(runChecks(site, {}))

  const publicUrl = webUrl(environment?.site?.value ?? '')
  const homePath = publicUrl?.pathname ?? '/'
  const home = await server.visit(homePath).then(server.followHome).catch(unreadable(site, homePath))
  if (home && isFailure(home.status)) unreadable(site, homePath)(new Error(`it ${home.refusal}`))
  else if (home?.refusal && !(isPublic && movedSite(site, url, home, publicUrl))) {
    const hint =
      "If the site is at another address, check that one. If it is under a path, put the path in the config's site and give --env."
    addFinding(
      site,
      'home-unread',
      homePath,
      `The home page ${home.refusal}, so it was not checked for a noindex.`,
      hint,
    )
  }
  const unsent = isStated && environment ? await unsentNoindexRules(site, environment, homePath) : []
  // A card image is written with the public URL, which serves the same file as this server.
  const alias = isPublic ? publicUrl?.origin : undefined
  // A home page that wasn't read can't be said to lack its noindex.
  const stated = home?.refusal ? undefined : site.stated
  return told(distinct([...unsent, ...runChecks({ ...site, alias, stated }, { home, pages: home && [home], listed })]))
}
