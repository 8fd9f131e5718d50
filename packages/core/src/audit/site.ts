import type { CheckCode } from '../diagnostics/codes.js'
import { quote, reasonOf } from '../diagnostics/text.js'
import { pathOf } from '../protocol/encoding.js'
import type { Obeyed, Rule } from '../protocol/parse.js'
import { type Folder, MIB } from './folder.js'
import type { Location } from './location.js'
import { type Page, readPage } from './page.js'

/** What every check of the audit works on. */
export interface Site extends Location {
  folder: Folder
  agent: string
  obeyed: Obeyed
  report(code: CheckCode, url: string, message: string, hint: string, rule?: Rule): void
}

const MOST_PAGE_BYTES = 15 * MIB

/** A file that can't be read is a finding, and the rest goes on. */
export function attempt<T>({ report }: Pick<Site, 'report'>, url: string, step: () => T): T | undefined {
  try {
    return step()
  } catch (error) {
    report(
      'file-unreadable',
      url,
      `${quote(url)} could not be read: ${reasonOf(error).replace(/\.$/, '')}.`,
      'Fix or split it: crawlers may give up on it too.',
    )
    return undefined
  }
}

export function pageAt(site: Pick<Site, 'folder' | 'agent' | 'report'>, name: string, url: string): Page | undefined {
  return attempt(site, url, () => readPage(site.folder.read(name, MOST_PAGE_BYTES).toString(), site.agent))
}

export function blocking({ obeyed }: Site, url: string): Rule | undefined {
  const rule = obeyed.decide(pathOf(url))
  return rule?.type === 'disallow' ? rule : undefined
}
