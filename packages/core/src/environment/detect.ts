import { quote } from '../diagnostics/text.js'
import { webUrl } from '../protocol/encoding.js'
import { lookUpHost } from '../protocol/hosts.js'
import { type Choices, type Clues, type Decision, PRODUCTION, platformEvidence, stop, stopUnclear } from './evidence.js'
import { platformSite } from './platforms.js'
import { isStagingCopy, isStagingNamed } from './staging.js'
import { impliedEnvironment, knownName, namedEnvironment } from './told.js'

const BY_DEFAULT: Decision = { name: PRODUCTION, source: 'nothing marks this as a preview', isDefault: true }

/** A step that only a build or only a request has. It is passed in, so that a server doesn't carry a build's. */
export type OwnStep = (platformSaysProduction: boolean) => Decision | undefined

/** Which environment a build or a request is for. The steps are those of docs/environments.md, in order. */
export function detectEnvironment(clues: Clues, choices: Choices, ownStep: OwnStep): Decision {
  const { stage = 'file-build', host, built } = clues
  const domains = stage === 'request' ? choices.domains : undefined
  const listed = domains && host && lookUpHost(domains, host)
  if (listed) return { name: listed, source: 'domains lists this host', isByDomain: true }

  const platform = platformEvidence(clues.env, choices, stage)
  const told =
    namedEnvironment(clues, choices, platform) ?? platform.other ?? impliedEnvironment(clues, choices, platform)
  if (told) return told
  if (built && built !== PRODUCTION)
    return { name: knownName(built, "The build's environment", choices), source: 'the build was for it' }

  const unlisted = domains?.get('*')
  const mayOpen = !unlisted || choices.publicNames.has(unlisted)
  if (platform.unclear && mayOpen && !built && !platform.production) stop(platform.unclear)
  if (unlisted) return { name: unlisted, source: "domains doesn't list this host" }

  const staging = ownStep(Boolean(platform.production) && !platform.isProductionAssumed)
  if (staging) return staging
  if (!built) refuseStagingSite(clues)
  return platform.production ?? BY_DEFAULT
}

/** A name alone can't close what may be production. */
function refuseStagingSite({ site, env }: Clues): void {
  const host = [site, platformSite(env)]
    .map((url) => webUrl(url ?? '')?.hostname)
    .find((each) => each && isStagingNamed(each))
  if (!host) return
  stopUnclear(
    `the site's address, ${quote(host)}, has a staging name`,
    'Set ROBOTS_ENV for this deployment: to "staging", or to "production" only if this is the live site.',
  )
}

/** A request's own step: a host with a staging name, other than the site's. */
export function stagingByHost({ host, site }: Clues): Decision | undefined {
  const siteHost = webUrl(site ?? '')?.hostname
  if (!host || !siteHost || !isStagingCopy(host, siteHost)) return undefined
  return { name: 'staging', source: `${quote(host)} looks like a staging copy of ${siteHost}`, isByName: true }
}
