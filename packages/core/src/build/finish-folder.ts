import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { noindexOfAll } from '../config/indexing.js'
import { type Diagnostic, distinct, finding, mistake } from '../diagnostics/diagnostic.js'
import { stopOnErrors } from '../diagnostics/error.js'
import { listSome, quote } from '../diagnostics/text.js'
import { environmentOf } from '../generate/generate.js'
import { basePath } from '../generate/sitemaps.js'
import { displayPath, isFile } from '../load/files.js'
import { headerValue, indexingMatcher } from '../protocol/indexing.js'
import type { BuildRecord } from '../runtime/policy.js'
import type { FolderOutput, OtherUrls } from './adapter.js'
import { atExit } from './at-exit.js'
import { flavourIn, headersFileChannel } from './channels/headers-file.js'
import { metaTagChannel } from './channels/meta-tags.js'
import { platformConfigChannel } from './channels/mirrors.js'
import { needsOf } from './needs.js'
import { indexableFiles, isListable, isPage, routesOfFiles, servedNames } from './output-files.js'
import { fileOwner, unknownWriter } from './owners.js'
import { PACKED_ENDINGS, packingOf } from './packing.js'
import { type BuiltFile, deliver, undelivered } from './planner.js'
import { isEarlierOutput, type Prepared, report } from './prepare.js'
import { checkRoutes } from './route-checks.js'
import { noteAsOurs, replaceFile } from './write-file.js'

/** Writes the file, marks the pages and checks the result: now, and again as the process exits. */
export function finishFolder(
  prepared: Prepared,
  record: BuildRecord,
  output: FolderOutput,
): { where: string; findings: Diagnostic[] } {
  const { folder, originFolder = folder, copies = [], next } = output
  const isFileServed = prepared.adapter.serves === 'file'
  const where = isFileServed ? displayPath(join(originFolder, 'robots.txt')) : 'the on-demand route'
  const done = new Map<string, string>()
  const claimAll = (isFirstLook: boolean): void =>
    stopOnErrors(distinct([originFolder, ...copies].flatMap((each) => claimFile(prepared, output, each, isFirstLook))))
  const markAll = (names: string[], otherUrls: OtherUrls): Diagnostic[] => {
    for (const copy of copies)
      markPages(prepared, record, { ...output, folder: copy, originFolder: copy }, servedNames(copy), done)
    return checkFolder(prepared, record, { ...output, otherUrls }, names, done)
  }

  claimAll(true)
  const names = servedNames(folder)
  const found = markAll(names, output.otherUrls)
  // Pages that are still to come may settle these.
  const findings = report(prepared, [
    ...(next === 'more-pages' ? [] : found),
    ...underBase(prepared, output, where),
    ...(output.findings ?? []),
  ])

  if (next !== 'watching')
    atExit(originFolder, (hasFailed) => {
      if (!existsSync(folder)) return
      claimAll(false)
      if (hasFailed) return
      const now = servedNames(folder)
      const before = new Set(names)
      // Where a later step writes pages, the site is prerendered, and has a page for each route.
      const isPrerendered = next === 'more-pages' && now.some((name) => isPage(name) && !before.has(name))
      const told = new Set(next === 'more-pages' ? [] : found.map(({ message }) => message))
      const late = markAll(now, isPrerendered ? 'missing' : output.otherUrls)
      report(prepared, [...late.filter(({ message }) => !told.has(message)), ...unreached(prepared, record, output)])
    })
  return { where, findings }
}

/** Puts our file in a folder, or takes out one that would hide our route. Gives an error if another wrote it. */
function claimFile(prepared: Prepared, { history }: FolderOutput, folder: string, isFirstLook: boolean): Diagnostic[] {
  const { adapter, file } = prepared
  const path = join(folder, 'robots.txt')
  const wanted = adapter.serves === 'file' ? file.text : undefined
  const found = isFile(path) ? readFileSync(path, 'utf8') : undefined
  const mayBeOld = isFirstLook && history !== 'emptied'
  const isForeign = found !== undefined && found !== wanted && !(mayBeOld && isEarlierOutput(prepared, path))
  if (isForeign && history === 'source') return [fileOwner(path)]

  if (wanted === undefined) rmSync(path, { force: true })
  else if (found !== wanted) replaceFile(path, wanted)
  if (wanted && mayBeOld) noteAsOurs(path, wanted)
  // A server may send a packed copy in place of the file.
  for (const copy of PACKED_ENDINGS.map((ending) => path + ending).filter(isFile)) {
    const packed = wanted && packingOf(copy)?.pack(Buffer.from(wanted))
    if (packed) replaceFile(copy, packed)
    else if (found !== wanted) rmSync(copy)
  }
  return isForeign ? [unknownWriter(adapter.site)] : []
}

function checkFolder(...given: Parameters<typeof markPages>): Diagnostic[] {
  const [prepared, , { otherUrls, routes }, names] = given
  const files = routesOfFiles(names, basePath(prepared.facts.base))
  const pages = new Set([...files.pages, ...(routes?.pages ?? [])])
  const serves = (path: string): boolean =>
    otherUrls === 'unknown' || files.serves(path) || Boolean(routes?.serves(path))
  const resources = [...(routes?.resources ?? []), ...(files.resources ?? [])]
  return [...markPages(...given), ...checkRoutes(prepared, { ...routes, pages, resources, serves })]
}

/** Gives what couldn't be delivered. */
function markPages(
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
    platformConfigChannel(prepared.adapter.site.root, flavourIn(prepared.options.env)),
    headersFileChannel(join(originFolder, '_headers'), prepared.adapter.site.root, prepared.options.env),
  ]
  const hint = 'Check its spelling, its case and its final slash.'
  return [
    ...deliver(needs, channels),
    ...unmatched.map(({ pattern, path }) =>
      finding('noindex-unmatched', `${quote(pattern)} matches nothing that was built.`, hint, { path }),
    ),
  ]
}

function unreached({ facts }: Prepared, { indexing }: BuildRecord, { outOfReach }: FolderOutput): Diagnostic[] {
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

function underBase({ facts, file }: Prepared, { isFileAtRoot }: FolderOutput, where: string): Diagnostic[] {
  const base = basePath(facts.base)
  if (base === '/' || isFileAtRoot) return []
  const message = `The site is served under ${quote(base)}, and crawlers won't look for ${base}robots.txt.`
  const hint =
    file.environment.access === 'public'
      ? `Merge the rules of ${where} into the /robots.txt at the root of the domain, or publish it there if there is none.`
      : `Its pages are marked noindex instead. Don't publish this file at the root, where it would close the whole domain.`
  return [finding('file-under-base', message, hint)]
}
