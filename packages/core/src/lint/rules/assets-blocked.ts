import { groupBy } from '../../collections.js'
import { quote } from '../../diagnostics/text.js'
import type { CrawlerRules, Rule } from '../../protocol/parse.js'
import { reopenHint } from '../../protocol/path-hints.js'
import { isClosing, ruleText } from '../../protocol/pattern.js'
import { USUAL_ASSETS } from '../assets.js'
import { mayCrawlSomePage } from '../open-pages.js'
import type { Assets, Finding, LintRule } from '../rule.js'
import { isAccepted } from '../settings.js'
import { decidingRules } from '../walk.js'

interface Blocked {
  rule: Rule
  prefix: string
  url: string
}

/** A rule for scripts, styles or frameworks' folders at large. A prefix such as `/a` is left to the audit. */
const FOR_ANY_ASSETS = /^\/_\*?$|static|\.(js|css)/
const MAY_HOLD_ASSETS = /\/_|js|css|static|asset|script|style|theme|content|media|build|dist|bundle|file|resource/i
/** Few rules name a framework, so one test for all of them comes first. */
const ANY_SIGN = new RegExp(USUAL_ASSETS.map(({ sign }) => sign.source).join('|'))

/** Your framework's scripts, styles or images are blocked. */
export const assetsBlocked: LintRule = ({ file, assets, home, settings }, report) => {
  const google = file.obeyedBy('Googlebot')
  const wanted = (all: readonly Assets[]): Assets[] =>
    all.filter(({ prefix }) => !isAccepted(settings, 'assets-blocked', prefix))
  const findings = assets ? blockedAmong(google, wanted(assets)).map(named) : guessed(google, wanted)
  if (findings.length > 0 && mayCrawlSomePage(google, home)) findings.forEach(report)
}

/** The blocked URLs, together for each rule. */
function blockedAmong(google: CrawlerRules, assets: readonly Assets[]): [Blocked, ...Blocked[]][] {
  const tried = assets.flatMap(({ prefix, samples }) => samples.map((sample) => ({ prefix, url: prefix + sample })))
  const urls = tried.map(({ url }) => url)
  const deciding = decidingRules(google, urls)
  const blocked = tried.flatMap((asset, at) => {
    const rule = deciding[at]
    return rule?.type === 'disallow' ? { rule, ...asset } : []
  })
  return [...groupBy(blocked, ({ rule }) => rule).values()]
}

function named(blocked: [Blocked, ...Blocked[]]): Finding {
  const [{ rule, url }] = blocked
  return {
    line: rule.line,
    message: `${quote(ruleText(rule))} blocks files that Google needs to render your pages, such as ${quote(url)}.`,
    hint: reopenHint(rule.pattern, [...new Set(blocked.map(({ prefix }) => prefix))]),
  }
}

/** Without a build, a framework counts only where the rules name it. Other sites don't have its URLs. */
function guessed(google: CrawlerRules, wanted: (all: readonly Assets[]) => Assets[]): Finding[] {
  const naming = google.rules.filter(({ pattern }) => ANY_SIGN.test(pattern))
  const likely = USUAL_ASSETS.filter(({ sign }) => naming.some(({ pattern }) => sign.test(pattern)))
  const certain = blockedAmong(google, wanted(likely))
  const told = new Set(certain.map(([{ rule }]) => rule))
  const general = blockedAmong(google, wanted(USUAL_ASSETS))
    .map(([{ rule }]) => rule)
    .filter((rule) => !told.has(rule))
    .filter((rule) => FOR_ANY_ASSETS.test(rule.pattern) || (isClosing(rule) && reopensOnlyPages(google)))
  return [
    ...certain.map(named),
    ...general.map((rule) => ({
      line: rule.line,
      message: `${quote(ruleText(rule))} blocks scripts or styles, which Google needs to render your pages.`,
      hint: 'Allow the folders that your pages load their scripts and styles from, or narrow the rule.',
    })),
  ]
}

const reopensOnlyPages = (google: CrawlerRules): boolean =>
  decidingRules(google, ['/'])[0]?.type === 'allow' &&
  !google.rules.some(({ type, pattern }) => type === 'allow' && MAY_HOLD_ASSETS.test(pattern))
