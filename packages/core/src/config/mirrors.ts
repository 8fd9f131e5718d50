import { quote } from '../diagnostics/text.js'
import { coversHost } from '../protocol/hosts.js'
import type { IndexingRule } from '../protocol/indexing.js'
import { hostOfSite, readDomain } from './domains.js'
import type { ListField } from './field.js'
import { noindexOfAll } from './indexing.js'

/** A noindex for every response on each mirror. `sites` are the public URLs, which must be none of them. */
export function readMirrors(list: ListField, sites: string[]): IndexingRule[] {
  const ownHosts = sites.flatMap((site) => hostOfSite(site) ?? [])
  return list.items().flatMap((item) => {
    const host = readDomain(item.value.trim())
    if (!host || host === '*')
      return item.refuse(
        `${quote(item.value)} is not a domain.`,
        'Write the host of the copy, such as "shop.vercel.app", with no scheme, port or path.',
      )
    const own = ownHosts.find((each) => coversHost(host, each))
    if (!own) return { ...noindexOfAll(item.path), host }
    return item.refuse(
      `${quote(item.value)} covers the site's own host, ${quote(own)}, which would drop out of search results.`,
      'List only the hosts of the copies. If that host is a copy, set site to the public URL.',
      'site-closed',
    )
  })
}
