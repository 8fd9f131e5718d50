import { patternOf, readBlocks } from '../build/channels/headers-text.js'
import { urlsOf } from '../build/output-files.js'
import { quote } from '../diagnostics/text.js'
import { isNoindex } from '../protocol/indexing.js'
import type { Rule } from '../protocol/parse.js'
import { closesEverything, ruleText } from '../protocol/pattern.js'
import { indexPatterns } from '../protocol/pattern-index.js'
import { MIB } from './folder.js'
import { fileAt } from './location.js'
import type { Page } from './page.js'
import { attempt, blocking, pageAt, type Site } from './site.js'

/** The pages that one rule blocks. */
export interface Reach {
  rule: Rule
  pages: number
  /** One from each of the first few top folders, so that a stray one shows. */
  examples: Map<string, string>
}

const MOST_EXAMPLES = 4
/** Stands in for the origin, where that is unknown. */
const ANYWHERE = 'https://site.invalid'

export function checkPages(
  site: Site,
  names: string[],
  onProgress: (done: number, total: number) => void,
): { reach: Reach[]; noindex: (path: string) => boolean } {
  const { folder, base, origin = '', obeyed, report } = site
  const disallows = obeyed.rules.filter(({ type, pattern }) => type === 'disallow' && pattern)
  const reach = new Map(disallows.map((rule) => [rule, { rule, pages: 0, examples: new Map<string, string>() }]))
  const headers = folder.names.has('_headers')
    ? attempt(site, '_headers', () => folder.read('_headers', MIB).toString())
    : ''
  // A block for a host is usually for previews, not for the site itself.
  const blocks = readBlocks(headers ?? '').filter(({ source }) => source.startsWith('/'))
  const byHeader = indexPatterns(blocks.filter(({ instructions }) => instructions.some(isNoindex)).map(patternOf))
  // A closed build under a base marks its pages because crawlers won't see its file.
  const isUnguarded = base !== '/' && closesEverything(obeyed.rules)
  const tagged = new Set<string | undefined>()

  for (const [done, name] of names.entries()) {
    onProgress(done, names.length)
    const urls = urlsOf(name, base)
    // A host redirects "/a" to "/a/", but serves "/a" and "/a.html" alike.
    const path = (urls[0].endsWith('/') ? undefined : urls.find((url) => blocking(site, url))) ?? urls[0]
    const rule = blocking(site, path)
    const page = pageAt(site, name, origin + path)
    if (page?.isNoindex) tagged.add(name)
    if (!rule) {
      if (page) checkResources(site, page, path)
      continue
    }
    const tally = reach.get(rule) as Reach
    const section = path.slice(base.length).split('/')[0] ?? ''
    tally.pages++
    if (tally.examples.size < MOST_EXAMPLES && !tally.examples.has(section)) tally.examples.set(section, path)
    if (!isUnguarded && (page?.isNoindex || byHeader.find(path)))
      report(
        'noindex-hidden',
        origin + path,
        `${quote(path)} is noindex, but ${quote(ruleText(rule))} keeps crawlers from seeing that.`,
        'Allow the page, so that it can drop out of the index.',
        rule,
      )
  }
  return {
    reach: [...reach.values()],
    noindex: (path) => tagged.has(fileAt(folder, base, path)) || byHeader.find(path) !== undefined,
  }
}

function checkResources(site: Site, { resources, baseHref = '' }: Page, path: string): void {
  const here = new URL(path, site.origin ?? ANYWHERE)
  const from = URL.parse(baseHref, here) ?? here
  for (const written of resources) {
    const url = URL.parse(written, from)
    const needed = url?.origin === here.origin && url.pathname + url.search
    const rule = needed && blocking(site, needed)
    if (rule)
      site.report(
        'resource-blocked',
        (site.origin ?? '') + needed,
        `${quote(needed)} is blocked by ${quote(ruleText(rule))}, and the open page ${quote(path)} needs it.`,
        'Allow it: search engines judge a page as they can render it.',
        rule,
      )
  }
}
