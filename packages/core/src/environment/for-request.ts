// A server's choice, with the signs of staging that it can see. A build sees these too, and more.
import { quote } from '../diagnostics/text.js'
import { webUrl } from '../protocol/encoding.js'
import { type Choices, type Clues, type Decision, type Sign, stopAt } from './decision.js'
import { SET_FOR_DEPLOYMENT } from './from-platforms.js'
import { platformSite } from './platforms.js'
import { isStagingCopy, isStagingNamed } from './staging.js'
import { firstAnswer, liveSite, type Situation, STATEMENTS, situationOf } from './statements.js'

export function environmentOfRequest(clues: Clues, choices: Choices): Decision {
  const situation = situationOf(clues, choices)
  const decision = firstAnswer(STATEMENTS, situation) ?? byStagingHost(situation)
  if (decision) return decision
  // If the server's build knew its environment, that build has checked the signs.
  const sign = !clues.built && firstAnswer([unclearPlatform, unknownMode, stagingSite, noEvidence], situation)
  return sign ? stopAt(sign) : liveSite(situation)
}

function byStagingHost({ host, site = '', platform }: Situation): Decision | undefined {
  if (!host || !isStagingCopy(host, webUrl(site)?.hostname, Boolean(platform.production))) return undefined
  return { name: 'staging', source: `${quote(host)} has a staging name`, isByName: true }
}

export const unclearPlatform = ({ platform }: Situation): Sign | undefined =>
  platform.production ? undefined : platform.unclear

export function unknownMode({ mode = '', choices, platform }: Situation): Sign | undefined {
  const isKnown = !mode.trim() || choices.names.has(mode.trim().toLowerCase())
  if (isKnown || platform.production) return undefined
  return { reason: `the mode is ${quote(mode)}, which is not a known environment`, hint: SET_FOR_DEPLOYMENT }
}

export function stagingSite({ site, env }: Situation): Sign | undefined {
  const host = [site, platformSite(env)]
    .map((url) => webUrl(url ?? '')?.hostname ?? '')
    .find((each) => isStagingNamed(each))
  return host
    ? { reason: `the site's address, ${quote(host)}, has a staging name`, hint: SET_FOR_DEPLOYMENT }
    : undefined
}

export function noEvidence({ choices, platform }: Situation): Sign | undefined {
  const isTold =
    platform.tellsOnlyTheServer || choices.domains || (platform.production && !platform.isProductionAssumed)
  if (!choices.requireEnvironment || isTold) return undefined
  return { reason: 'the config has requireEnvironment, and ROBOTS_ENV is not set', hint: SET_FOR_DEPLOYMENT }
}
