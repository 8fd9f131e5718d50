import { readFileSync, realpathSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { addTo } from '../../collections.js'
import { quote } from '../../diagnostics/text.js'
import { scratchFolder } from '../../load/files.js'
import { headerValue, type IndexingRule } from '../../protocol/indexing.js'
import type { Channel, Refusal } from '../indexing/planner.js'
import { outputFailed, replaceFile } from '../write-file.js'
import { packingOf } from './compression.js'
import { isPage, unpackedName } from './files.js'
import { retag } from './page-tags.js'

export const SAME_FOR_EVERY_QUERY: Refusal = {
  reason: `a built page is the same file whatever its query is, so one query can't be marked`,
  fix: 'Remove this rule, and give those pages a canonical link instead',
}

export interface PageFolder {
  folder: string
  names: string[]
  /** Whether pages that no rule reaches may hold our tags from an earlier build. */
  mayHoldOldTags: boolean
  /** The state that each file was last left in, so that a second pass skips it. */
  done: Map<string, string>
}

/** Marks built pages, and their packed copies, with meta tags. */
export function metaTagChannel({ folder, names, mayHoldOldTags, done }: PageFolder): Channel {
  const copies = new Map<string, string[]>()
  for (const name of names) if (isPage(unpackedName(name))) addTo(copies, unpackedName(name), name)
  const real = realpathSync.native(folder)
  const drafts = scratchFolder(folder)
  const isInLinkedFolder = (name: string): boolean =>
    name.includes('/') && realpathSync.native(join(folder, dirname(name))) !== join(real, dirname(name))

  const refusalFor = (name: string): Refusal | undefined => {
    if (isInLinkedFolder(name))
      return {
        reason: `${quote(name)} is in a linked folder, so marking it would also change the original`,
        fix: 'Copy that folder into the site',
      }
    const unreadable = copies.get(name)?.find((copy) => !packingOf(copy))
    if (!unreadable) return undefined
    return {
      reason: `this version of Node can't unpack and mark ${quote(unreadable)}`,
      fix: 'Build with Node 22.15 or later',
    }
  }

  const mark = (name: string, rules: IndexingRule[]): void => {
    const path = join(folder, name)
    const state = (): string => `${statSync(path).ctimeMs} ${headerValue(rules)}`
    const packing = packingOf(name)
    if (!packing || (done.has(path) && done.get(path) === state())) return
    try {
      const page = packing.unpack(readFileSync(path))
      const marked = retag(page, rules)
      // A link gives way to a copy, so that its target stays as it is.
      if (!marked.equals(page) && !isInLinkedFolder(name)) replaceFile(path, packing.pack(marked), drafts)
    } catch (error) {
      if (rules.length > 0) throw outputFailed(path, error)
    }
    done.set(path, state())
  }

  return {
    targets: ['pages'],
    varies: 'never',
    refuses: ({ rule, files }) =>
      rule.pattern.includes('?') ? SAME_FOR_EVERY_QUERY : files.map(({ name }) => refusalFor(name)).find(Boolean),
    apply(needs) {
      const rulesOf = new Map<string, IndexingRule[]>()
      for (const { rule, files } of needs) for (const { name } of files) addTo(rulesOf, name, rule)
      for (const [page, files] of copies) {
        const rules = rulesOf.get(page)
        for (const name of files) {
          // A link to a page that was just marked shows that page's tags.
          const mayShowTags = (): boolean => realpathSync.native(join(folder, name)) !== join(real, name)
          if (rules || mayHoldOldTags || (needs.length > 0 && mayShowTags())) mark(name, rules ?? [])
        }
      }
    },
  }
}
