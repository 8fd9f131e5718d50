import type { ValidConfig } from '../config/validate.js'
import { environmentOf } from '../generate/generate.js'
import { coversHost } from '../protocol/hosts.js'
import { type IndexingRule, signatureOf } from '../protocol/indexing.js'

/**
 * One list of rules for all the hosts that a build serves. A domain whose environment has other rules than `unlisted`
 * gets its own.
 */
export function rulesByHost(config: ValidConfig, unlisted: string): IndexingRule[] {
  const usual = environmentOf(config, unlisted).indexing
  const listed = [...(config.domains ?? [])]
    .filter(([host]) => host !== '*')
    .map(([host, name]) => ({ host, rules: environmentOf(config, name).indexing }))
  if (listed.every(({ rules }) => rules === usual || signatureOf(rules) === signatureOf(usual))) return usual

  const hosts = listed.map(({ host }) => host)
  const forDomains = listed.flatMap(({ host, rules }) => {
    const narrower = hosts.filter((other) => other !== host && coversHost(host, other))
    const exceptHosts = narrower.length > 0 ? narrower : undefined
    return rules.filter((rule) => !rule.host).map((rule) => ({ ...rule, host, exceptHosts }))
  })
  // A rule with a host of its own is the same in every environment.
  return [...usual.map((rule) => (rule.host ? rule : { ...rule, exceptHosts: hosts })), ...forDomains]
}
