// Plans how each indexing rule reaches a built folder, and carries that out.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { addTo } from '@robotsmith/core/collections'
import { noindexOfAll } from '@robotsmith/core/config/indexing'
import { type Diagnostic, finding } from '@robotsmith/core/diagnostics/diagnostic'
import { quote } from '@robotsmith/core/diagnostics/text'
import { basePath } from '@robotsmith/core/generate/sitemaps'
import { mayCrawlSomePage } from '@robotsmith/core/lint/open-pages'
import type { IndexingRule } from '@robotsmith/core/protocol/indexing'
import { reopenHint } from '@robotsmith/core/protocol/path-hints'
import { ruleText } from '@robotsmith/core/protocol/pattern'
import { differingByDomain, rulesOnEveryDomain } from '../channels/domains.js'
import { givenHeadersChannel, headersFileChannel } from '../channels/headers-file.js'
import { needsOf } from '../channels/needs.js'
import type { Marks } from '../channels/page-tags.js'
import { markPages } from '../channels/pages.js'
import { type Channel, describePlan, planDelivery, type Refusal } from '../channels/planner.js'
import { SCRIPT_NAME, scriptFor } from '../channels/script.js'
import { vercelChannel } from '../channels/vercel.js'
import type { BuiltFile } from '../files/built.js'
import { contentReader } from '../files/content.js'
import { displayPath } from '../files/paths.js'
import { replaceFile } from '../files/write.js'
import { runAfterBuild } from '../site/command-hints.js'
import type { Prepared } from '../site/prepare.js'
import type { Folder } from '../site/site.js'
import type { Serving } from './folder.js'

const TAGS: Channel = { name: 'tag', carries: ({ target }) => target === 'pages' }
const SCRIPT: Channel = { name: 'script', carries: ({ target }) => target === 'addresses' }

export interface Marked {
  findings: Diagnostic[]
  /** How the rules went out, for the log. */
  summary?: string
}

/** Given `isLate`, it writes nothing, and reports the files that came after the build and lack their marks. */
export function markFolder(
  prepared: Prepared,
  { environment, hasServer }: Serving,
  { path, originPath, fallback, appPage, appRoutes }: Folder,
  files: BuiltFile[],
  isLate?: (file: BuiltFile) => boolean,
): Marked {
  const { site, options, servedFrom, config } = prepared
  const base = basePath(prepared.facts.base)
  const differing = servedFrom === 'file' ? [] : differingByDomain(config, environment, files)
  if (differing.length > 0) return { findings: differing }

  const webServer = hasServer ? undefined : config.webServer
  const servesAllDomains = webServer && config.domains
  const rules = servesAllDomains ? rulesOnEveryDomain(config, environment) : environment.indexing
  const { needs, unmatched } = needsOf(rules, {
    files,
    base,
    appPage,
    appRoutes,
    kindByContent: contentReader(path),
    fallback: hasServer && fallback ? 'our-server' : fallback,
  })
  const pages = files.filter(({ kind }) => kind === 'page')
  // Crawlers won't see a closed file under a base path, so the pages must speak for themselves.
  if (environment.access === 'closed' && base !== '/' && !originPath && !servesAllDomains)
    needs.push({ rule: noindexOfAll(''), target: 'pages', files: pages })

  const headersPath = join(originPath ?? path, '_headers')
  const headersFile = headersFileChannel(headersPath, { root: site.root, env: options.env, rules, files })
  // The server may never be given our file, so the pages get their script as well.
  const byWebServer: Channel[] = webServer ? [{ name: webServer.type, carries: () => true, isUnsure: true }] : []
  const plan = planDelivery(
    // A server may be asked for another environment, so nothing is baked in that needn't be.
    needs.filter(({ ifUndelivered }) => ifUndelivered !== 'ignore' || servedFrom === 'file'),
    [TAGS, ...byWebServer, headersFile, vercelChannel(site.root, options.env), SCRIPT],
  )

  const rulesOf = new Map<BuiltFile, IndexingRule[]>()
  for (const need of plan.deliveries.get(TAGS) ?? []) for (const file of need.files) addTo(rulesOf, file, need.rule)
  const scripted = plan.deliveries.get(SCRIPT) ?? []
  const script = scripted.length > 0 ? scriptFor(scripted.map(({ rule }) => rule)) : undefined
  const withScript = new Set(scripted.flatMap((need) => need.files))
  const marksOf = (page: BuiltFile): Marks => ({
    rules: rulesOf.get(page) ?? [],
    script: withScript.has(page) ? base + script?.name : undefined,
  })

  if (isLate) {
    const late = lateRefusal(path, prepared)
    const lateFiles = (plan.deliveries.get(headersFile) ?? [])
      .filter(({ target, ifUndelivered }) => target === 'files' && !ifUndelivered)
      .map((need) => ({ ...need, files: need.files.filter(isLate) }))
    const { problems } = planDelivery(lateFiles, [givenHeadersChannel(headersPath, late.reason)])
    return { findings: [...plan.problems, ...problems, ...markPages(path, pages.filter(isLate), marksOf, late)] }
  }

  headersFile.write()
  writeScript(path, files, script)
  const hint = 'Check its spelling, its case and its final slash.'
  const findings = [
    ...plan.problems,
    ...(script && !webServer ? blockedScript(prepared, base + script.name) : []),
    ...markPages(path, pages, marksOf),
    ...unmatched.map((rule) =>
      finding('noindex-unmatched', `${quote(rule.pattern)} matches nothing that was built.`, hint, {
        path: rule.path,
        url: rule.pattern,
      }),
    ),
  ]
  return { findings, summary: describePlan(plan) }
}

const lateRefusal = (folder: string, { decision, options }: Prepared): Refusal => ({
  reason: 'another tool wrote it after the build had ended',
  fix: `${runAfterBuild(displayPath(folder), decision, options.env)}. Or remove robotsmith's plugin, and run that command after each build`,
})

/** An earlier build's script is removed. */
function writeScript(folder: string, files: BuiltFile[], script?: { name: string; text: string }): void {
  const old = files.filter(({ name }) => SCRIPT_NAME.test(name) && name !== script?.name)
  for (const name of old.flatMap(({ versions }) => versions)) rmSync(join(folder, name))
  if (script) replaceFile(join(folder, script.name), script.text)
}

function blockedScript({ file, facts }: Prepared, url: string): Diagnostic[] {
  const google = file.reading.obeyedBy('Googlebot')
  const rule = google.decide(url)
  if (rule?.type !== 'disallow' || !mayCrawlSomePage(google, basePath(facts.base))) return []
  if (file.environment.access === 'closed') return []
  const message = `${quote(ruleText(rule))} keeps Googlebot from ${quote(url)}, the script that adds the robots tags.`
  const hint = reopenHint(rule.pattern, [url.replace(/[\da-f]{8}\.js$/, '*.js$')])
  return [finding('noindex-undelivered', message, hint, { path: file.placeOfLine(rule.line, 'Googlebot') })]
}
