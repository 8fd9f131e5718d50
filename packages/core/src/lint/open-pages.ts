import type { CrawlerRules } from '../protocol/parse.js'
import { examplePath } from '../protocol/pattern.js'
import { decidingRules } from './walk.js'

/** What a closed site still opens, such as `/ads.txt` and `/.well-known/`. */
const NOT_A_PAGE = /^\/[._]|sitemap|\.(?!html?$|php$|aspx?$)\w+$/i

/** Whether a crawler may fetch some page. One that is shut out has no use for scripts, images or sitemaps. */
export function mayCrawlSomePage(obeyed: CrawlerRules, home = '/'): boolean {
  if (decidingRules(obeyed, [home])[0]?.type !== 'disallow') return true
  return obeyed.rules.some(({ type, pattern }) => {
    const path = examplePath(pattern)
    return type === 'allow' && !NOT_A_PAGE.test(path) && obeyed.decide(path)?.type === 'allow'
  })
}
