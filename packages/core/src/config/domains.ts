import { suggest } from '../diagnostics/suggest.js'
import { quote } from '../diagnostics/text.js'
import { isLoopback, webUrl } from '../protocol/encoding.js'
import { hostName, lookUpHost } from '../protocol/hosts.js'
import type { Field } from './field.js'
import type { RobotsConfig } from './types.js'

/** Environment names by `shop.example`, `*.preview.example` or `*`. */
export type Domains = ReadonlyMap<string, string>

export function readDomains(given: Field<RobotsConfig['domains']>, names: ReadonlyMap<string, string>): Domains {
  const domains = new Map<string, string>()
  const entries = given.entries()
  for (const [written, entry] of entries) {
    const domain = readDomain(written.trim())
    const name = names.get(entry.value.trim().toLowerCase())
    if (!domain)
      entry.refuse('is not a domain.', 'Write "shop.example" or "*.shop.example", with no scheme, port or path.')
    else if (!name)
      entry.refuse(
        `${quote(entry.value)} is not a known environment.`,
        suggest(entry.value, [...names.values()]),
        'environment-unknown',
      )
    else if ((domains.get(domain) ?? name) !== name)
      entry.refuse('is listed twice, with different environments.', 'Keep one.')
    else domains.set(domain, name)
  }
  if (!entries.some(([written]) => written.trim() === '*'))
    given.refuse(
      "has no '*' entry for the domains that it doesn't list.",
      "List every public domain first, with and without www. Then add '*': 'staging' to close all the others.",
    )
  return domains
}

export const hostOfSite = (site: string): string | undefined => hostName(webUrl(site)?.hostname ?? site)

/** A public site's own host must get a public environment, or the site drops out of search results. */
export function checkOwnHost(
  site: string,
  owner: string,
  domains: Field<Domains>,
  publicNames: ReadonlySet<string>,
): void {
  const host = hostOfSite(site)
  if (!host || isLoopback(host)) return
  const given = lookUpHost(domains.value, host) ?? domains.value.get('*')
  if (!given || publicNames.has(given)) return
  domains.refuse(
    `gives ${quote(host)} the environment ${quote(given)}, which is not public, though it is the site of ${quote(owner)}.`,
    domains.value.has(host)
      ? `Set site to the public URL. Only if ${quote(host)} is that URL's host, change its entry in domains.`
      : `If that is your public host, add ${quote(host)}: ${quote(owner)} to domains. If not, set site to the public URL.`,
    'site-closed',
  )
}

export function readDomain(written: string): string | undefined {
  if (written === '*') return written
  const prefix = written.startsWith('*.') ? '*.' : ''
  const host = /:\d*$/.test(written) ? undefined : hostName(written.slice(prefix.length))
  return host && prefix + host
}
