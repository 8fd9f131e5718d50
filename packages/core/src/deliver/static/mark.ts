import { join } from 'node:path'
import { addTo } from '../../collections.js'
import { noindexOfAll } from '../../config/indexing.js'
import type { Environment } from '../../config/validate.js'
import { type Diagnostic, finding, mistake } from '../../diagnostics/diagnostic.js'
import { listSome, quote } from '../../diagnostics/text.js'
import { environmentOf } from '../../generate/generate.js'
import { basePath } from '../../generate/sitemaps.js'
import { headerValue, type IndexingRule, indexingMatcher } from '../../protocol/indexing.js'
import { headersFileChannel } from '../indexing/headers-file.js'
import { needsOf, SAME_FOR_EVERY_QUERY } from '../indexing/needs.js'
import { type Channel, deliver } from '../indexing/planner.js'
import { vercelJsonChannel } from '../indexing/vercel-json.js'
import type { Prepared } from '../prepare.js'
import { type BuiltFile, isListable } from './files.js'
import type { Folder, Serving } from './folder.js'
import { markPages } from './pages.js'

/** Delivers the indexing rules to a folder's files, and gives what it couldn't. Only `pages` are read. */
export function markFolder(
  prepared: Prepared,
  { environment, hasServer }: Serving,
  { path, originPath, fallback }: Folder,
  files: BuiltFile[],
  pages: BuiltFile[],
): Diagnostic[] {
  const { site, options, answer } = prepared
  const base = basePath(prepared.facts.base)
  const differing = answer === 'file' ? [] : differingByDomain(prepared, environment, files)
  if (differing.length > 0) return differing

  const otherUrls = fallback === 'server' ? (hasServer ? 'server' : 'unknown') : fallback ? 'app' : 'missing'
  const { needs: all, unmatched } = needsOf(environment.indexing, { files, base, otherUrls })
  // A server may be asked for another environment, so nothing is baked in that needn't be.
  const needs = all.filter(({ isOptional }) => !isOptional || answer === 'file')
  // Crawlers won't see a closed file under a base path, so the pages must speak for themselves.
  if (environment.access === 'closed' && base !== '/' && !originPath)
    needs.push({ rule: noindexOfAll(''), target: 'pages', files: pages })

  const rulesOf = new Map<BuiltFile, IndexingRule[]>()
  const tags: Channel = {
    targets: ['pages'],
    varies: 'never',
    refuses: ({ rule }) => (rule.pattern.includes('?') ? SAME_FOR_EVERY_QUERY : undefined),
    apply(given) {
      for (const need of given) for (const file of need.files) addTo(rulesOf, file, need.rule)
    },
  }
  const hint = 'Check its spelling, its case and its final slash.'
  return [
    ...deliver(needs, [
      tags,
      headersFileChannel(join(originPath ?? path, '_headers'), site.root, options.env, needs),
      vercelJsonChannel(site.root, options.env),
    ]),
    ...markPages(path, pages, rulesOf),
    ...unmatched.map((rule) =>
      finding('noindex-unmatched', `${quote(rule.pattern)} matches nothing that was built.`, hint, { path: rule.path }),
    ),
  ]
}

/** One file is served on every domain, so all their environments must want the same for it. */
function differingByDomain({ config }: Prepared, unlisted: Environment, files: BuiltFile[]): Diagnostic[] {
  const listed = [...(config.domains ?? [])].flatMap(([host, name]) =>
    host === '*' ? [] : environmentOf(config, name),
  )
  const lists = new Set([unlisted, ...listed].map(({ indexing }) => indexing))
  if (lists.size === 1) return []
  const matchers = [...lists].map((rules) => indexingMatcher(rules.filter(({ host }) => !host)))
  const differs = ({ urls }: BuiltFile): boolean =>
    new Set(matchers.map((rulesAt) => headerValue(urls.flatMap(rulesAt)).split(', ').sort().join())).size > 1
  const names = files.filter((file) => isListable(file) && differs(file)).map(({ name }) => quote(name))
  if (names.length === 0) return []
  const message = `The indexing rules for ${listSome(names)} differ between domains, and this build serves one file to all of them.`
  const hint = 'Render those pages on demand, or make a separate build for the environment that differs.'
  return [mistake('noindex-fixed', message, hint)]
}
