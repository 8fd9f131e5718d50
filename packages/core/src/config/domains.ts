import { mistake } from '../diagnostics/diagnostic.js'
import { suggest } from '../diagnostics/suggest.js'
import { quote } from '../diagnostics/text.js'
import { hostName } from '../protocol/hosts.js'
import { definedEntries, keyPath, type Report } from './values.js'

/** Environment names by `shop.example`, `*.preview.example` or `*`. */
export type Domains = ReadonlyMap<string, string>

export function readDomains(
  given: Readonly<Record<string, string | undefined>>,
  names: ReadonlyMap<string, string>,
  report: Report,
): Domains {
  const domains = new Map<string, string>()
  const entries = definedEntries(given)
  for (const [written, environment] of entries) {
    const path = keyPath('domains', written)
    const domain = readDomain(written.trim())
    const name = names.get(environment.trim().toLowerCase())
    if (!domain)
      report(
        mistake(
          'invalid-value',
          'is not a domain.',
          'Write "shop.example" or "*.shop.example", with no scheme, port or path.',
        ),
        path,
      )
    else if (!name)
      report(
        mistake(
          'environment-unknown',
          `${quote(environment)} is not a known environment.`,
          suggest(environment, [...names.values()]),
        ),
        path,
      )
    else if ((domains.get(domain) ?? name) !== name)
      report(mistake('invalid-value', 'is listed twice, with different environments.', 'Keep one.'), path)
    else domains.set(domain, name)
  }
  if (!entries.some(([written]) => written.trim() === '*'))
    report(
      mistake(
        'invalid-value',
        "has no '*' entry for the domains that it doesn't list.",
        "Add '*': 'staging' to close them, or '*': 'production'.",
      ),
      'domains',
    )
  return domains
}

function readDomain(written: string): string | undefined {
  if (written === '*') return written
  const prefix = written.startsWith('*.') ? '*.' : ''
  const host = /:\d*$/.test(written) ? undefined : hostName(written.slice(prefix.length))
  return host && prefix + host
}
