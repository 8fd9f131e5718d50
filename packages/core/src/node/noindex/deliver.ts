import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type ConfigRule, placeOf } from '../../config/rule-layers.js'
import { type Diagnostic, finding, mistake } from '../../diagnostics/diagnostic.js'
import { listSome, quote } from '../../diagnostics/text.js'
import { PRODUCTION } from '../../environment/evidence.js'
import { HOSTS, isOn, reader } from '../../environment/hosts.js'
import { environmentOf } from '../../generate/generate.js'
import { basePath } from '../../generate/sitemaps.js'
import { matchesEverything } from '../../protocol/pattern.js'
import { indexRules, type PatternIndex } from '../../protocol/pattern-index.js'
import type { Build } from '../build.js'
import { isFile } from '../find-config.js'
import { filesIn, isPage, urlsOf } from '../output-files.js'
import { writeAtomically } from '../write-file.js'
import { countRules, headersPattern, MOST_HEADER_RULES, withNoindexHeaders } from './headers-file.js'
import { addNoindexTag } from './meta-tag.js'

export interface Output {
  /** The folder that is served at the base path. */
  folder: string
  /** The folder that is served at the origin's root, where that is another. */
  originFolder?: string
  /** What answers a URL that has no file: nothing, the app's index.html, or a server that sends the header itself. */
  otherUrls: 'missing' | 'app' | 'server'
  /** Whether crawlers will find the file at the origin's root, despite a base path. */
  isFileAtRoot?: boolean
}

interface Served {
  name: string
  urls: string[]
}

/** Files that no search engine lists. */
const SUPPORTING =
  /(^|\/)(robots\.txt|_headers|_redirects|__next\.[^/]*|\.[^/]*)$|^\.|\.([cm]?js|css|map|woff2?|[to]tf|wasm|webmanifest)$/i
/** Of the rest, those that are listed as pages are. */
const DOCUMENT = /\.(pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|epub)$/i

const OWN_HEADER = "or send X-Robots-Tag: noindex from your own server and set lint: { 'noindex-undelivered': 'off' }."

export function undelivered(rule: ConfigRule, reason: string, fix: string): Diagnostic {
  return finding(
    'noindex-undelivered',
    `${quote(rule.pattern)} can't be delivered: ${reason}.`,
    `${fix}, ${OWN_HEADER}`,
    { path: placeOf(rule) },
  )
}

/** Marks built pages with a meta tag, and other files in `_headers`. Gives what it couldn't do. */
export function deliverNoindex(build: Build, output: Output): Diagnostic[] {
  // A server may be promoted, so its files get production's.
  const { noindex: rules = [], access } = build.options.isPerRequest
    ? environmentOf(build.config, PRODUCTION)
    : build.file.environment
  const base = basePath(build.facts.base)
  // Crawlers won't see the closed file, so the pages must speak for themselves.
  const isUnguarded = access === 'closed' && base !== '/' && !output.isFileAtRoot
  if (!isUnguarded && rules.length === 0 && !build.options.isPerRequest) return []

  const files = indexableFiles(output.folder, base)
  const fixed = build.options.isPerRequest ? differingFiles(build, files) : []
  if (fixed.length > 0) return fixed

  const everything = rules.find(({ pattern }) => matchesEverything(pattern) || pattern === base)
  const index = indexRules(rules)
  const untagged = new Map<ConfigRule, Served[]>()
  for (const file of files) {
    const rule = ruleFor(index, file)
    // The app's index.html answers every route, so a tag there would take them all out of the index.
    const isShell = output.otherUrls === 'app' && file.name === 'index.html'
    if (isPage(file.name) && (isUnguarded || everything || (rule && !isShell)))
      addNoindexTag(join(output.folder, file.name))
    else if (rule && (rule !== everything || DOCUMENT.test(file.name)) && !untagged.get(rule)?.push(file))
      untagged.set(rule, [file])
  }

  if (output.otherUrls === 'app' && !files.some(({ name }) => isPage(name)))
    return rules.map((rule) =>
      undelivered(rule, 'this build has no HTML pages to mark', 'Use the Next or Astro adapter'),
    )
  const problems: Diagnostic[] = []
  const isQuery = ({ pattern }: ConfigRule): boolean => pattern.includes('?')
  for (const rule of everything || output.otherUrls === 'server' ? [] : unmatched(rules, files))
    if (isQuery(rule))
      problems.push(undelivered(rule, 'a static page is the same for every query', 'Give such pages a canonical link'))
    else if (output.otherUrls === 'app') untagged.set(rule, [])
    else
      problems.push(
        finding(
          'noindex-unmatched',
          `${quote(rule.pattern)} matches nothing that was built.`,
          'Check its spelling, its case and its final slash.',
          { path: placeOf(rule) },
        ),
      )
  if (everything && !untagged.has(everything) && readsHeadersFile(build, output)) untagged.set(everything, [])
  return [...problems, ...sendHeaders(build, output, untagged)]
}

function indexableFiles(folder: string, base: string): Served[] {
  const names = new Set(filesIn(folder))
  // Next exports each page's data beside it.
  const isPageData = (name: string): boolean => name.endsWith('.txt') && names.has(name.replace(/txt$/, 'html'))
  return [...names]
    .filter((name) => !SUPPORTING.test(name) && !isPageData(name))
    .map((name) => ({ name, urls: urlsOf(name, base) }))
}

const ruleFor = (index: PatternIndex<ConfigRule>, { urls }: Served): ConfigRule | undefined =>
  urls.map((url) => index.find(url)).find(Boolean)

/** A longer rule hides a shorter one from the index, so the rest are tried again without it. */
function unmatched(rules: ConfigRule[], files: Served[]): ConfigRule[] {
  const index = indexRules(rules)
  const matched = new Set(files.flatMap(({ urls }) => urls.map((url) => index.find(url))))
  const left = rules.filter((rule) => !matched.has(rule))
  return left.length === rules.length ? left : unmatched(left, files)
}

function differingFiles({ config }: Build, files: Served[]): Diagnostic[] {
  const environments = [...config.environments.values()]
  const indexes = [...new Set(environments.map(({ noindex }) => noindex))].map((rules) => indexRules(rules ?? []))
  const differing = files.filter(
    (file) =>
      (isPage(file.name) || DOCUMENT.test(file.name)) &&
      new Set(indexes.map((index) => !ruleFor(index, file))).size > 1,
  )
  if (differing.length === 0) return []
  const message = `noindex differs between environments for ${listSome(differing.map(({ name }) => quote(name)))}, which this build serves to all of them.`
  return [
    mistake(
      'noindex-fixed',
      message,
      'Render those on demand, or make a build of its own for the environment that differs.',
    ),
  ]
}

const headersFileOf = ({ folder, originFolder }: Output): string => join(originFolder ?? folder, '_headers')

function readsHeadersFile({ project }: Build, output: Output): boolean {
  const read = reader(project.env)
  const known = HOSTS.filter((host) => host.readsHeadersFile?.(read))
  // A site that is uploaded from elsewhere shows by having the file that its host reads one.
  return known.length > 0 || (isFile(headersFileOf(output)) && !isOn(read('VERCEL')))
}

function sendHeaders(build: Build, output: Output, untagged: Map<ConfigRule, Served[]>): Diagnostic[] {
  if (untagged.size === 0) return []
  const what = (files: Served[]): string =>
    files.some(({ name }) => !isPage(name))
      ? `${listSome(files.map(({ name }) => quote(name)))} can't hold a meta tag`
      : "one index.html answers all of the app's routes"
  if (!readsHeadersFile(build, output))
    return [...untagged].map(([rule, files]) =>
      undelivered(
        rule,
        `${what(files)}, and this host reads no _headers file`,
        'On Netlify or Cloudflare, add an empty public/_headers',
      ),
    )

  const problems: Diagnostic[] = []
  const patterns = [...untagged].flatMap(([rule, files]) => {
    const pattern = headersPattern(rule.pattern)
    if (!pattern && files.length === 0)
      problems.push(undelivered(rule, `${what(files)}, and _headers takes only one wildcard`, 'Use a plain prefix'))
    return pattern ?? files.flatMap(({ urls }) => urls)
  })
  const file = headersFileOf(output)
  const text = withNoindexHeaders(isFile(file) ? readFileSync(file, 'utf8') : '', patterns)
  const read = reader(build.project.env)
  if (countRules(text) > MOST_HEADER_RULES && !isOn(read('NETLIFY')))
    return [...untagged.keys()].map((rule) =>
      undelivered(rule, `_headers would pass Cloudflare's ${MOST_HEADER_RULES} rules`, 'Use fewer, wider patterns'),
    )
  writeAtomically(file, text)
  return problems
}
