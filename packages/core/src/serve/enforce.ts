import { remembering } from '../collections.js'
import { Field } from '../config/field.js'
import type { OneOrMany, UserAgent } from '../config/types.js'
import { ENFORCE_HINT, readEnforce } from '../config/web-server.js'
import { endOfDevice } from '../crawlers/header.js'
import { findCrawler } from '../crawlers/registry.js'
import type { Diagnostic } from '../diagnostics/diagnostic.js'
import { stopOnErrors } from '../diagnostics/error.js'
import { formatDiagnostic } from '../diagnostics/format.js'
import { tokenOf } from '../protocol/agents.js'
import { parse } from '../protocol/parse.js'
import type { Visit } from '../runtime/http.js'
import type { Responder } from '../runtime/responder.js'

/** A name that we don't know may be an app's too, as Instagram is in the header of its own browser. */
const isBrowser = (header: string): boolean =>
  /^mozilla|^opera/i.test(header) &&
  !/compatible|https?:|bot|spider|crawl/i.test(header.slice(endOfDevice(header.toLowerCase())))

function namesToEnforce(given: OneOrMany<UserAgent> | undefined): Set<string> {
  const problems: Diagnostic[] = []
  const list = new Field(given, 'enforce', (problem, path) => problems.push({ ...problem, path }))
  const hasOnlyNames = list.items().every(({ value }) => typeof value === 'string')
  const names = hasOnlyNames ? readEnforce(list) : list.refuse('takes only names.', ENFORCE_HINT)
  stopOnErrors(problems)
  for (const warning of problems) console.warn(`[robotsmith] ${formatDiagnostic(warning)}`)
  return new Set(names)
}

/** Gives a function that says whether a request comes from one of these crawlers, for a URL that it may not fetch. */
export function enforcer(given: OneOrMany<UserAgent> | undefined): (responder: Responder, visit: Visit) => boolean {
  const names = namesToEnforce(given)
  if (names.size === 0) return () => false
  // Most headers have none of the names, which is far quicker to tell than whose they are.
  const anyName = new RegExp([...names].map((name) => name.replace(/\W/g, '\\$&')).join('|'), 'i')
  // A responder has one text for each environment, and is dropped when the config changes.
  const parserOf = remembering((_: Responder) => remembering(parse), new WeakMap())
  return (responder, visit) => {
    const header = visit.header('user-agent') ?? ''
    if (!anyName.test(header)) return false
    const token = tokenOf(header, (word) => names.has(word))
    const text = names.has(token) && (findCrawler(token) || !isBrowser(header)) ? responder.textFor(visit) : undefined
    return text !== undefined && !parserOf(responder)(text).match(token, visit.path).allowed
  }
}
