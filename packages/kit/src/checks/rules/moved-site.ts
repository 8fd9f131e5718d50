import { quote } from '@robotsmith/core/diagnostics'
import { isLoopback, webUrl } from '@robotsmith/core/protocol'
import { addFinding, type CheckedSite } from '../site.js'
import type { ServerVisit } from '../sources/server.js'

/** Reports a public URL that leads to another host, and says whether it did. `server` is the one that answered. */
export function movedSite(site: CheckedSite, server: URL, { path, leadsTo }: ServerVisit, given?: URL): boolean {
  // Without a config, the sitemap lines show which URL the site takes for its own.
  const own = given ?? site.robots.sitemaps.map(webUrl).find((url) => url?.origin === server.origin)
  // Any other address may redirect as it likes, as a preview does to its login.
  const isOwnServer = own?.origin === server.origin || isLoopback(server.hostname)
  if (!own || !isOwnServer || !leadsTo || [own.host, server.host].includes(leadsTo.host)) return false
  const message = `The site's URL is ${quote(own.origin)}, but its home page redirects to ${quote(leadsTo.origin)}.`
  const hint = 'If the site is now there, put that URL in site and in the sitemap, and check that address.'
  addFinding(site, 'site-redirects', server.origin + path, message, hint)
  return true
}
