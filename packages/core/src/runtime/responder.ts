import { isNew, remembering, rememberingRecent } from '../collections.js'
import { formatDiagnostic } from '../diagnostics/format.js'
import { reasonOf } from '../diagnostics/text.js'
import { processEnv } from '../environment/platforms.js'
import { type IndexingRule, indexingMatcher, isForHost } from '../protocol/indexing.js'
import { otherRulesBaked, unseenEnvironment } from './baked.js'
import { type Chosen, environmentChooser, type ServerOptions } from './choose.js'
import { etagOf, fileReply, hostOf, isForFile, type Reply, unavailable, type Visit } from './http.js'
import { type EnvironmentPolicy, indexingOf, type Policy } from './policy.js'

/** Answers requests from one policy. */
export interface Responder {
  /** The robots.txt for a request's host. There is none where the response is 503. */
  textFor(visit: Visit): string | undefined
  rulesFor(visit: Visit): IndexingRule[]
  etagOf(text: string): Promise<string>
}

const MOST_REMEMBERED_LINES = 100

/** Gives a function that logs each line once, so that a fault doesn't flood the log. */
export function logOnce(): (text: string) => void {
  const logged = new Set<string>()
  return (text) => {
    if (logged.size > MOST_REMEMBERED_LINES) logged.clear()
    if (isNew(logged, text)) console.error(`[robotsmith] ${text}`)
  }
}

export function createResponder(policy: Policy, options: ServerOptions = {}, log = logOnce()): Responder {
  const choose = environmentChooser(policy, options)
  // Reading every platform's variables for each page would take longer than the rest of our work. They don't change in a
  // running server, but a test may change ROBOTS_ENV.
  const chooserFor = remembering((_setting?: string) => rememberingRecent((host) => choose(host || undefined)))
  const chooseForPage = (host = ''): Chosen => chooserFor((options.env ?? processEnv()).ROBOTS_ENV)(host)
  const matcherOf = remembering(indexingMatcher)
  const [production, ...others] = policy.environments
  const fallback = others.find(({ name }) => name === policy.build?.unlistedEnvironment) ?? production
  const hasOneSetOfRules = others.every(({ indexing }) => !indexing)
  let hasToldOfName = false

  const environmentOfPage = ({ host }: Visit): EnvironmentPolicy => {
    try {
      return hasOneSetOfRules ? production : chooseForPage(host).environment
    } catch (error) {
      log(reasonOf(error))
      return fallback
    }
  }

  return {
    etagOf: remembering(etagOf),
    textFor(visit) {
      try {
        const chosen = (isForFile(visit) ? choose : chooseForPage)(visit.host)
        const { text, fault, access } = chosen.environment
        if (chosen.isByName && !hasToldOfName)
          log(`${chosen.source}, so its robots.txt is staging's. ROBOTS_ENV or domains overrules that.`)
        hasToldOfName ||= Boolean(chosen.isByName)
        const directHost = hostOf(visit.header('host') ?? '') ?? visit.host
        const mismatch =
          unseenEnvironment(policy, chosen, options.env ?? processEnv()) ?? otherRulesBaked(policy, chosen, directHost)
        if (mismatch) log(formatDiagnostic(mismatch.diagnostic))
        if (mismatch?.isFatal) return undefined
        if (fault) log(fault)
        return mismatch && access === 'noindex' ? policy.closedText : text
      } catch (error) {
        log(reasonOf(error))
        return undefined
      }
    },
    rulesFor(visit) {
      const rules = indexingOf(policy, environmentOfPage(visit))
      return rules.length > 0 ? matcherOf(rules)(visit.path).filter((rule) => isForHost(rule, visit.host)) : rules
    },
  }
}

/** Finds the responder for a host. It never fails. */
export type ResponderSource = (host: string | undefined) => Responder | Promise<Responder>

export async function replyForFile(source: ResponderSource, visit: Visit, trustProxy?: boolean): Promise<Reply> {
  if (visit.method !== 'GET' && visit.method !== 'HEAD') return { status: 405, headers: { allow: 'GET, HEAD' } }
  const responder = await source(visit.host)
  const text = responder.textFor(visit)
  return text === undefined ? unavailable(visit) : fileReply(visit, text, await responder.etagOf(text), trustProxy)
}

export function fromPolicy(policy: Policy, options?: ServerOptions): ResponderSource {
  const responder = createResponder(policy, options)
  return () => responder
}
