import { addTo } from '../collections.js'
import type { Diff } from './diff.js'

/** What changes for some crawlers, or for the file as a whole where there are none. */
export interface Section {
  userAgents: string[]
  changes: { verb: 'loses' | 'gains' | 'added' | 'removed'; text: string; note?: string }[]
}

/** A diff for people: crawlers that fare alike stand together. */
export function describeDiff({ verdicts, directives }: Diff): Section[] {
  const byAgent = new Map<string | undefined, Section['changes']>()
  for (const { userAgent, url, allowed } of verdicts)
    addTo(byAgent, userAgent, { verb: allowed ? 'gains' : 'loses', text: url })
  for (const { userAgent, change, text } of directives) addTo(byAgent, userAgent, { verb: change, text })

  const sections = new Map<string, Section>()
  for (const [userAgent, changes] of byAgent) {
    const key = JSON.stringify([userAgent === undefined, changes])
    const section = sections.get(key) ?? { userAgents: [], changes }
    sections.set(key, section)
    if (userAgent) section.userAgents.push(userAgent === '*' ? 'Any unnamed crawler' : userAgent)
  }
  return [...sections.values()]
}

export const isSame = ({ verdicts, directives, exact }: Diff): boolean =>
  exact && verdicts.length + directives.length === 0
