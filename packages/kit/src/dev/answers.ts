// What the deployed site would send for a URL. The test command and the inspector both ask here.
import { remembering } from '@robotsmith/core/collections'
import { quote } from '@robotsmith/core/diagnostics'
import { type Decision, PRODUCTION, type Variables } from '@robotsmith/core/environment'
import {
  directivesFor,
  environmentOf,
  explainAgent,
  type Generated,
  heededBy,
  makeFile,
} from '@robotsmith/core/generate'
import { compilePolicy, rulesByHost } from '@robotsmith/core/policy'
import { hostName, isLoopback, pathOf, type Reading, read, type Verdict, webUrl } from '@robotsmith/core/protocol'
import { type BuildRecord, createResponder, environmentChooser } from '@robotsmith/core/runtime'
import { rulesAt } from './rules-at.js'

export interface Deployment {
  /** The environment that the user asked for. It holds on every host. */
  named?: string
  /** The server's variables. */
  env?: Variables
  /** robots.txt is a built file, so no code of ours sees the host's name. */
  isStatic?: boolean
  /** The build fixes the indexing rules of every URL. */
  hasBakedRules?: boolean
  /** A server makes each host's file as it is asked, so no build would have stopped at a mistake in it. */
  isPerHost?: boolean
}

export type Compiled = Omit<Generated, 'file'>

export interface Answer extends Verdict {
  indexing: string[]
  /** The status of /robots.txt, where it isn't 200. */
  status?: 503
  /** The deciding rule's place in the config. */
  origin?: string
}

/** The site as one host has it. */
export interface HostAnswers {
  decision: Decision
  text: string
  reading: Reading
  /** Why /robots.txt is a 503 there. Crawlers then fetch nothing. */
  fault?: string
  answer(userAgent: string, url: string): Answer
}

/** A URL on this machine was copied from the dev server, and stands for its path. */
export function hostIn(url: string): string | undefined {
  const host = hostName(webUrl(url)?.host ?? '')
  return host && !isLoopback(host) ? host : undefined
}

export function answersByHost(
  { config, facts, decision: built }: Compiled,
  { named, env = {}, isStatic, hasBakedRules, isPerHost }: Deployment,
): (host: string | undefined) => HostAnswers {
  const unlistedEnvironment = config.domains?.get('*') ?? PRODUCTION
  const build: BuildRecord = {
    environment: built.name,
    canBePromoted: true,
    hadEvidence: true,
    unlistedEnvironment,
    indexing: hasBakedRules ? rulesByHost(config, unlistedEnvironment) : [],
    bakedPaths: hasBakedRules ? ['/'] : [],
  }
  const policy = { ...compilePolicy(config, facts), build }
  const choose = environmentChooser(policy, { env, environment: named })
  const decide = (host: string | undefined): Decision => {
    const chosen = host ? choose(host) : built
    if (named) {
      const aside =
        chosen.isByDomain && chosen.name !== named ? `, though domains gives this host ${quote(chosen.name)}` : ''
      return { name: named, source: `you asked for it by name${aside}` }
    }
    if (isStatic && chosen.isByName)
      return { name: built.name, source: "this build writes one file, whatever the host's name" }
    return chosen.name === built.name && !chosen.isByDomain ? built : chosen
  }

  const responder = createResponder(policy, { env }, () => {})
  const fileOf = remembering((name: string) => makeFile(environmentOf(config, name), facts))
  return remembering((host: string | undefined) => {
    const decision = decide(host)
    const file = fileOf(decision.name)
    // A host that is staging by its name gets the closed file, where the build lacks the noindex that staging counts on.
    const served =
      decision.isByName && responder.textFor({ method: 'GET', path: '/robots.txt', host, header: () => undefined })
    const text = served || file.text
    // Any other build stops at such a fault, unless the framework or the platform then gives the site's URL.
    const fault = isPerHost && host ? policy.environments.find(({ name }) => name === decision.name)?.fault : undefined
    const reading = text === file.text ? file.reading : read(text)
    const tokenOf = remembering((userAgent: string) => explainAgent(reading, userAgent).token)
    const answer = (userAgent: string, url: string): Answer => {
      const token = tokenOf(userAgent)
      const rules = rulesAt(file.environment.indexing, { path: pathOf(url), host })
      const indexing = directivesFor(rules.filter(heededBy(token)))
      if (fault) return { allowed: false, status: 503, indexing }
      const verdict = reading.match(userAgent, url)
      const origin = verdict.rule && text === file.text ? file.placeOfLine(verdict.rule.line, token) : undefined
      return { ...verdict, origin, indexing }
    }
    return { decision, text, reading, fault, answer }
  })
}
