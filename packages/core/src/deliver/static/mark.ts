import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { noindexOfAll } from '../../config/indexing.js'
import { type Diagnostic, finding, mistake } from '../../diagnostics/diagnostic.js'
import { listSome, quote } from '../../diagnostics/text.js'
import { environmentOf } from '../../generate/generate.js'
import { basePath } from '../../generate/sitemaps.js'
import { headerValue, indexingMatcher } from '../../protocol/indexing.js'
import type { BuildRecord } from '../../runtime/policy.js'
import type { FolderOutput } from '../adapter.js'
import { headersFileChannel } from '../indexing/headers-file.js'
import { needsOf } from '../indexing/needs.js'
import { type BuiltFile, deliver, undelivered } from '../indexing/planner.js'
import { vercelJsonChannel } from '../indexing/vercel-json.js'
import type { Prepared } from '../prepare.js'
import { indexableFiles, isListable, isPage, servedNames } from './files.js'
import { metaTagChannel } from './pages.js'

/** Delivers the indexing rules to a folder's files, and gives what it couldn't. `done` lets a second pass skip pages. */
export function markPages(
  prepared: Prepared,
  record: BuildRecord,
  output: FolderOutput,
  names: string[],
  done: Map<string, string>,
): Diagnostic[] {
  const { folder, originFolder = folder, otherUrls, history } = output
  const { indexing, access } = environmentOf(prepared.config, record.unlistedEnvironment)
  const base = basePath(prepared.facts.base)
  // Crawlers won't see the closed file, so the pages must speak for themselves.
  const isUnguarded = access === 'closed' && base !== '/' && !output.isFileAtRoot
  const mayHoldOldTags = history !== 'emptied'
  if (record.indexing.length === 0 && !isUnguarded && !mayHoldOldTags) return []

  const files = indexableFiles(names, base)
  const differing = prepared.adapter.serves === 'file' ? [] : differingByDomain(prepared, record, files)
  if (differing.length > 0) return differing

  const { needs: all, unmatched } = needsOf(indexing, { files, base, otherUrls })
  // A server may be asked for another environment, so nothing is baked in that needn't be.
  const needs = all.filter(({ isOptional }) => !isOptional || prepared.adapter.serves === 'file')
  if (isUnguarded)
    needs.push({
      rule: noindexOfAll(''),
      target: 'pages',
      files: files.filter(({ name }) => isPage(name)),
      isOptional: true,
    })
  const channels = [
    metaTagChannel({ folder, names, mayHoldOldTags, done }),
    headersFileChannel(join(originFolder, '_headers'), prepared.adapter.site.root, prepared.options.env, needs),
    vercelJsonChannel(prepared.adapter.site.root, prepared.options.env),
  ]
  const hint = 'Check its spelling, its case and its final slash.'
  return [
    ...deliver(needs, channels),
    ...unmatched.map(({ pattern, path }) =>
      finding('noindex-unmatched', `${quote(pattern)} matches nothing that was built.`, hint, { path }),
    ),
  ]
}

/** The rules that pages out of our reach would lose. */
export function unreached({ facts }: Prepared, { indexing }: BuildRecord, { outOfReach }: FolderOutput): Diagnostic[] {
  if (!outOfReach || indexing.length === 0 || !existsSync(outOfReach.folder)) return []
  const base = basePath(facts.base)
  const files = indexableFiles(servedNames(outOfReach.folder), base)
  const { needs } = needsOf(indexing, { files, base, otherUrls: 'server' })
  return needs.flatMap((need) => (need.isOptional ? [] : undelivered(need, outOfReach.refusal)))
}

/** One file is served on every domain, so all their environments must want the same for it. */
function differingByDomain({ config }: Prepared, record: BuildRecord, files: BuiltFile[]): Diagnostic[] {
  const listed = [...(config.domains ?? [])].flatMap(([host, name]) => (host === '*' ? [] : name))
  const lists = new Set([record.unlistedEnvironment, ...listed].map((name) => environmentOf(config, name).indexing))
  const matchers = [...lists].map((rules) => indexingMatcher(rules.filter(({ host }) => !host)))
  const differs = ({ urls }: BuiltFile): boolean =>
    new Set(matchers.map((rulesAt) => headerValue(urls.flatMap(rulesAt)).split(', ').sort().join())).size > 1
  const names = files.filter((file) => isListable(file.name) && differs(file)).map(({ name }) => quote(name))
  if (names.length === 0) return []
  const message = `The indexing rules for ${listSome(names)} differ between domains, and this build serves one file to all of them.`
  const hint = 'Render those pages on demand, or make a separate build for the environment that differs.'
  return [mistake('noindex-fixed', message, hint)]
}
