import { probablyMeant } from '../crawlers/meant.js'
import { findCrawler } from '../crawlers/registry.js'
import { quote } from '../diagnostics/text.js'
import { namesOf, tokenOf } from '../protocol/agents.js'
import type { Reading } from '../protocol/parse.js'

export interface AgentReading {
  /** The registry's name for it, if it is a known crawler. */
  crawler?: string
  /** Its name, in lower case, whether known or not. */
  token: string
  /** In words: who it was taken for, and which group it obeys. */
  account: string
}

/** How a file reads a crawler's name or its User-Agent header. */
export function explainAgent(file: Reading, userAgent: string): AgentReading {
  const token = tokenOf(userAgent, (word) => file.named.has(word))
  const known = findCrawler(token)
  const obeyed = [token, ...(known?.fallback ?? []), '*'].map((name) => name.toLowerCase())
  const lines = file.obeyedBy(userAgent).groups.flatMap(({ userAgents }) => userAgents)
  const [line] = obeyed.flatMap((name) => lines.find((each) => namesOf(each.name.toLowerCase()).includes(name)) ?? [])
  const group = line
    ? `the group "User-agent: ${line.name}" at line ${line.line}`
    : 'no group, so it may fetch everything'

  const meant = probablyMeant(userAgent.trim())
  const who = known
    ? known.token.toLowerCase() === userAgent.trim().toLowerCase()
      ? `${known.token} obeys`
      : `${quote(userAgent)} is ${known.token}, which obeys`
    : `${quote(userAgent)} is not a known crawler, and obeys`
  return { crawler: known?.token, token, account: `${who} ${group}.${meant ? ` Did you mean "${meant}"?` : ''}` }
}
