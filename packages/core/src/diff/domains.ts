import type { ValidConfig } from '../config/validate.js'
import { PRODUCTION } from '../environment/decision.js'
import { lookUpHost } from '../protocol/hosts.js'

export interface DomainChange {
  /** As `domains` writes it. */
  host: string
  before: string
  after: string
}

type Domains = ValidConfig['domains']

const environmentAt = (host: string, domains: Domains): string =>
  (domains && (lookUpHost(domains, host) ?? domains.get('*'))) || PRODUCTION

/** The hosts that get another environment's file. */
export function diffDomains(before: Domains, after: Domains): DomainChange[] {
  return [...new Set([...(before?.keys() ?? []), ...(after?.keys() ?? [])])]
    .map((host) => ({ host, before: environmentAt(host, before), after: environmentAt(host, after) }))
    .filter((change) => change.before !== change.after)
}
