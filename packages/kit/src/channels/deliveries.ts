// Which responses of a built site must get each indexing rule. The planner then finds a channel for each.
import {
  covers,
  endsOf,
  finalSlashForms,
  type IndexingRule,
  isNoindex,
  mayShareUrls,
  namesQuery,
} from '@robotsmith/core/protocol'
import { type BuiltFile, isListable } from '../files/built.js'
import { type App, appOf, appPagesAbove, sharedPages } from './app-pages.js'
import { isForEveryUrl, type Match, matchRules, type StaticSite } from './matches.js'

/** One rule, and one kind of response that must get it. */
export interface Delivery {
  rule: IndexingRule
  /**
   * - `pages`: built pages that have the rule at every address.
   * - `addresses`: built pages that have it at only some, such as an app's route, a query or a mirror.
   * - `files`: built files that are not pages.
   * - `server`: the responses of a server that robotsmith doesn't run in.
   */
  target: 'pages' | 'addresses' | 'files' | 'server'
  files: BuiltFile[]
  /** What to do where no channel can carry it. By default the build stops. */
  ifUndelivered?: 'warn' | 'ignore'
}

/** A rule with a query is meant for pages, unless it is like `/*.pdf?`. */
const NAMES_FILE_TYPE = /^[^?]*\.\w+\*?\?/
const IMAGE = /\.(a?png|jpe?g|gif|webp|avif|svg)$/i
const FOR_IMAGES = /^no(ai|imageai|imageindex)$/
/** A directive that allows more than the default, so a document loses nothing without it. */
const PERMISSION = /:(-1|large)$|^indexifembedded$/

export function deliveriesOf(rules: IndexingRule[], site: StaticSite): Delivery[] {
  const app = appOf(site)
  return matchRules(rules, site, app.pages).flatMap((match) => {
    // A header for the whole site is also for the files that another tool adds later.
    const deliveries = [...toPages(match, app), ...toFiles(match)].filter(
      ({ files, ifUndelivered }) => files.length > 0 || ifUndelivered === 'ignore',
    )
    if (site.fallback === 'server') deliveries.push({ rule: match.rule, target: 'server', files: [] })
    return deliveries
  })
}

function toPages(match: Match, app: App): Delivery[] {
  const { rule, pages, files } = match
  const shared = sharedPages(match, app)
  const own = pages.filter((page) => !shared.includes(page))
  const variesByAddress = (page: BuiltFile): boolean => Boolean(rule.host) || variesByQuery(rule, page)

  const namesOneBuiltFile = endsOf(rule.pattern).tail === undefined && pages.length + files.length > 0
  const coversRoutes =
    !isForEveryUrl(match) && !namesOneBuiltFile && app.routes.some((route) => mayShareUrls(route, rule.pattern))
  // The pages of a single-page app that may answer a route which the rule covers.
  const ofApp = coversRoutes || own.length < pages.length ? [...shared, ...appPagesAbove(rule.pattern, app)] : []
  return [
    { rule, target: 'pages', files: own.filter((page) => !variesByAddress(page)) },
    { rule, target: 'addresses', files: own.filter(variesByAddress) },
    { rule, target: 'addresses', files: [...new Set(ofApp)] },
  ]
}

/** A missing rule stops the build only where it would leave a file in search results. */
function toFiles({ rule, pages, files, isSiteWide }: Match): Delivery[] {
  if (namesQuery(rule.pattern) && !NAMES_FILE_TYPE.test(rule.pattern)) return []
  const to = (some: BuiltFile[], ifUndelivered?: Delivery['ifUndelivered']): Delivery => ({
    rule,
    target: 'files',
    files: some,
    ifUndelivered,
  })
  const says = (words: RegExp): boolean => rule.directives.some((directive) => words.test(directive))

  if (isNoindex(rule) || says(/^unavailable_after/)) {
    // A rule for the whole site is about its pages and documents. Images get it where that is easy.
    if (isSiteWide) return [to(files.filter(isListable)), ...(rule.host ? [] : [to(files, 'ignore')])]
    const isOnlyCode = files.every(({ kind }) => kind === 'code')
    return [to(files, isOnlyCode ? 'warn' : undefined)]
  }
  const isOnlyForFiles = !isSiteWide && pages.length === 0
  const limitsDocuments = !rule.directives.every((directive) => PERMISSION.test(directive))
  const isAffected = (file: BuiltFile): boolean =>
    isListable(file) ? limitsDocuments : says(FOR_IMAGES) && IMAGE.test(file.name)
  return [to(isOnlyForFiles ? files : files.filter(isAffected), 'warn')]
}

/** Whether a file that a rule matches has it with some queries only. */
export const variesByQuery = ({ pattern, except = [] }: IndexingRule, { urls }: BuiltFile): boolean =>
  namesQuery(pattern) || except.some((each) => namesQuery(each) && urls.some((url) => mayShareUrls(each, `${url}$`)))

/** The patterns that a host's header needs. A route answers with a final slash and without, but a file has one path. */
export const headerPatternsOf = ({ rule, target, files }: Delivery): string[] =>
  finalSlashForms(rule.pattern).filter(
    (form, _, forms) =>
      forms.length === 1 || target !== 'files' || files.some(({ urls }) => urls.some((url) => covers(form, `${url}$`))),
  )
