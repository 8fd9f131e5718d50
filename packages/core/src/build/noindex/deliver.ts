import { join } from 'node:path'
import { addTo } from '../../collections.js'
import { type ConfigRule, placeOf } from '../../config/rule-layers.js'
import { type Diagnostic, finding, mistake } from '../../diagnostics/diagnostic.js'
import { listSome, quote } from '../../diagnostics/text.js'
import { PRODUCTION } from '../../environment/evidence.js'
import { environmentOf } from '../../generate/generate.js'
import { basePath } from '../../generate/sitemaps.js'
import { matchesEverything } from '../../protocol/pattern.js'
import { indexRules, type PatternIndex } from '../../protocol/pattern-index.js'
import type { Build } from '../build.js'
import { isPage } from '../output-files.js'
import { headersPattern } from './headers-file.js'
import { addNoindexTag } from './meta-tag.js'
import { DOCUMENT, indexableFiles, type Output, type Served } from './output.js'
import { readsHeadersFile, sendHeaders } from './send-headers.js'
import { undelivered } from './undelivered.js'
import { varyingNoindex } from './variants.js'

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
  if (build.isNoindexUncertain && files.some(isListable)) return [varyingNoindex('the static pages and documents')]
  const fixed = build.options.isPerRequest ? differingFiles(build, files) : []
  if (fixed.length > 0) return fixed

  if (build.isNoindexUncertain) return []

  const everything = rules.find(({ pattern }) => matchesEverything(pattern) || pattern === base)
  const index = indexRules(rules)
  const untagged = new Map<ConfigRule, Served[]>()
  for (const file of files) {
    const rule = ruleFor(index, file)
    // The app's index.html answers every route, so a tag there would take them all out of the index.
    const isShell = output.otherUrls === 'app' && file.name === 'index.html'
    if (isPage(file.name) && (isUnguarded || everything || (rule && !isShell)))
      addNoindexTag(join(output.folder, file.name))
    else if (rule && (rule !== everything || DOCUMENT.test(file.name))) addTo(untagged, rule, file)
  }

  if (output.otherUrls === 'unknown')
    return rules.map((rule) =>
      undelivered(rule, 'this build has no HTML pages to mark', 'Use the Next or Astro adapter'),
    )
  const queries = rules.filter(({ pattern }) => !everything && pattern.includes('?'))
  const problems = queries
    .filter((rule) => output.otherUrls !== 'server' || reachesPage(rule, files))
    .map((rule) => undelivered(rule, 'a static page is the same for every query', 'Give such pages a canonical link'))
  const paths = everything ? [everything] : rules.filter(({ pattern }) => !pattern.includes('?'))
  for (const rule of everything || output.otherUrls === 'server' ? [] : unmatched(paths, files))
    if (output.otherUrls === 'app') untagged.set(rule, [])
    else
      problems.push(
        finding(
          'noindex-unmatched',
          `${quote(rule.pattern)} matches nothing that was built.`,
          'Check its spelling, its case and its final slash.',
          { path: placeOf(rule) },
        ),
      )
  // A rule may reach further than the pages that were tagged: to images, or to an app's routes.
  if (readsHeadersFile(build, output) && (everything || output.otherUrls === 'app'))
    for (const rule of paths) if (!untagged.has(rule) && headersPattern(rule.pattern)) untagged.set(rule, [])
  return [...problems, ...sendHeaders(build, output, untagged)]
}

/** Whether a rule with a query is for a page that was built. */
function reachesPage(rule: ConfigRule, files: Served[]): boolean {
  const index = indexRules([{ ...rule, pattern: `${rule.pattern.split('?')[0]}$` }])
  return files.some((file) => isPage(file.name) && ruleFor(index, file))
}

const isListable = ({ name }: Served): boolean => isPage(name) || DOCUMENT.test(name)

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
    (file) => isListable(file) && new Set(indexes.map((index) => !ruleFor(index, file))).size > 1,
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
