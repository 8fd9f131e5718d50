import { type Diagnostic, mistake } from '../diagnostics/diagnostic.js'
import { quote } from '../diagnostics/text.js'
import type { Variables } from '../environment/platforms.js'
import { type IndexingRule, isForHost, signatureOf } from '../protocol/indexing.js'
import { shareUrls } from '../protocol/pattern-relations.js'
import type { Chosen } from './choose.js'
import { indexingOf, type Policy } from './policy.js'

/** A server is asked for an environment that differs from what its build holds. */
export interface Mismatch {
  diagnostic: Diagnostic
  /** Whether robots.txt must be withheld. Otherwise one that counts on a noindex gives way to the closed file. */
  isFatal: boolean
}

/** A config that only the build ran has no values for another public environment, or for another address. */
export function unseenEnvironment(
  { build, environments }: Policy,
  chosen: Chosen,
  env: Variables,
): Mismatch | undefined {
  const { name, access } = chosen.environment
  if (!build?.perRequestFix || access !== 'public') return undefined
  const [moved] =
    Object.entries(build.addressVariables ?? {}).find(([key, value]) => env[key] && env[key] !== value) ?? []
  const isBuiltPublic = environments.some((each) => each.name === build.environment && each.access === 'public')
  const wasBuilt =
    name === build.environment || (isBuiltPublic && (chosen.isByDomain || name === build.unlistedEnvironment))
  if (wasBuilt && !moved) return undefined
  const message = `This server is asked for ${moved ? `another ${moved}` : quote(name)}, but the config's values are baked into its build.`
  const hint = `Make a separate build for this deployment. Or ${build.perRequestFix}.`
  return { diagnostic: mistake('environment-fixed', message, hint), isFatal: true }
}

/** `host` is the `Host` header, which is all that baked rules go by. */
export function otherRulesBaked(policy: Policy, chosen: Chosen, host: string | undefined): Mismatch | undefined {
  const { build } = policy
  if (!build?.bakedPaths.length) return undefined
  const { name, access, sendsOwnHeader } = chosen.environment
  const relevant = (rules: IndexingRule[]): IndexingRule[] =>
    rules
      .filter((rule) => isForHost(rule, host) && build.bakedPaths.some((path) => shareUrls(path, rule.pattern)))
      .map(({ host, exceptHosts, ...rule }) => rule)
  const [baked, wanted] = [relevant(build.indexing), relevant(indexingOf(policy, chosen.environment))]
  if (signatureOf(sendsOwnHeader ? [...baked, ...wanted] : baked) === signatureOf(wanted)) return undefined

  if (chosen.isByDomain || name === build.unlistedEnvironment) {
    const message = `The indexing rules of ${quote(name)} are not those that were baked into this build, so they don't reach its pages.`
    const hint = 'Send them for each request: mount createMiddleware(config) in your server.'
    return { diagnostic: { code: 'noindex-undelivered', severity: 'error', message, hint }, isFatal: false }
  }
  const message = `This server is asked for ${quote(name)}, but the indexing rules of ${quote(build.unlistedEnvironment)} are baked into its build, and they differ.`
  const hint = `Make a separate build for this deployment, with ROBOTS_ENV=${name}.`
  return { diagnostic: mistake('environment-fixed', message, hint), isFatal: access === 'public' }
}
