import type { Environment } from '../config/validate.js'
import { type Diagnostic, finding, mistake } from '../diagnostics/diagnostic.js'
import { quote } from '../diagnostics/text.js'
import { indexingFinder } from '../generate/indexing.js'
import type { RobotsInput } from '../input/read-input.js'
import { fold } from '../lint/fold.js'
import { webUrl } from '../protocol/encoding.js'
import { isNoindex } from '../protocol/indexing.js'
import { read } from '../protocol/parse.js'
import { checkResources } from './check-resources.js'
import { readNamedSitemap } from './check-sitemaps.js'
import { isFailure, openServer, type PageAnswer } from './server.js'
import { type AuditedSite, attempt, collectFindings } from './site.js'

const AGENT = 'Googlebot'

/**
 * Checks the home page and the sitemaps of the site that served a robots.txt.
 * `isStated` says that the user named the environment, so that a difference from it is an error.
 */
export async function checkServer(
  { name, text }: RobotsInput,
  environment: Environment | undefined,
  isStated: boolean,
): Promise<Diagnostic[]> {
  const { origin } = new URL(name)
  const { report, findings } = collectFindings()
  const site: AuditedSite = { origin, base: '/', robots: read(text), agent: AGENT, report }
  const server = openServer(origin, site)
  // A sitemap that the file blocks is a matter for lint.
  for (const location of site.robots.sitemaps)
    if (webUrl(location)?.origin === origin) await readNamedSitemap(site, server.openSitemap, location)
  if (isStated && environment?.access === 'closed') return fold(findings())

  const publicUrl = webUrl(environment?.site?.value ?? '')
  const homePath = publicUrl?.pathname ?? '/'
  const home = await attempt(report, origin + homePath, async () => {
    const found = await server.visit(homePath)
    if (isFailure(found.status)) throw new Error(`it ${found.refusal}`)
    return found
  })
  if (home?.refusal)
    report(
      'home-unread',
      origin + homePath,
      `The home page ${home.refusal}, so it was not checked for a noindex.`,
      "If the site is at another address, check that one. If it is under a path, put the path in the config's site and give --env.",
    )
  // A card image is written with the public URL, which serves the same file as this server.
  const alias = environment?.access === 'public' ? publicUrl?.origin : undefined
  if (home?.page) checkResources({ ...site, alias }, home.page, home.path)
  const indexing = home && !home.refusal ? checkNoindex(origin + home.path, home, environment, isStated) : undefined
  return [indexing ?? [], fold(findings())].flat()
}

function checkNoindex(
  url: string,
  { noindexBy }: PageAnswer,
  environment: Environment | undefined,
  isStated: boolean,
): Diagnostic | undefined {
  const isWanted = environment ? indexingFinder(environment)(AGENT, url).some(isNoindex) : false
  if (isWanted === (noindexBy !== undefined)) return undefined
  const stated = isStated && environment && quote(environment.name)
  if (!noindexBy)
    return stated
      ? mistake(
          'site-differs',
          `The config makes ${quote(url)} noindex in ${stated}, but it has no such header or tag, so it can appear in search results.`,
          'Check which environment this deployment was built for, and that no proxy removes the X-Robots-Tag header.',
          { url },
        )
      : undefined

  const message = `The home page, ${quote(url)}, has a noindex in its ${noindexBy}, which keeps it out of search results.`
  const causes =
    "If this is the live site, look for the noindex in its code, its platform's settings and its CDN. Platforms add one to a deployment's own URL, so check the public one."
  return stated
    ? mistake('site-noindexed', `${message} The config doesn't ask for that in ${stated}.`, causes, { url })
    : finding('search-noindexed', message, `${causes} If it is a test copy, name its environment with --env.`, { url })
}
