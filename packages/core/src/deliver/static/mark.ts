// Plans how each indexing rule reaches a built folder, and carries that out.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { addTo } from '../../collections.js'
import { noindexOfAll } from '../../config/indexing.js'
import { type Diagnostic, finding } from '../../diagnostics/diagnostic.js'
import { quote } from '../../diagnostics/text.js'
import { basePath } from '../../generate/sitemaps.js'
import { mayCrawlSomePage } from '../../lint/open-pages.js'
import type { IndexingRule } from '../../protocol/indexing.js'
import { reopenHint } from '../../protocol/path-hints.js'
import { ruleText } from '../../protocol/pattern.js'
import { differingByDomain, rulesOnEveryDomain } from '../indexing/domains.js'
import { headersFileChannel } from '../indexing/headers-file.js'
import { needsOf } from '../indexing/needs.js'
import { type Channel, describePlan, planDelivery } from '../indexing/planner.js'
import { SCRIPT_NAME, scriptFor } from '../indexing/script.js'
import { vercelChannel } from '../indexing/vercel.js'
import type { Prepared } from '../prepare.js'
import { replaceFile } from '../write-file.js'
import type { BuiltFile } from './files.js'
import type { Folder, Serving } from './folder.js'
import type { Marks } from './page-tags.js'
import { markPages } from './pages.js'

const TAGS: Channel = { name: 'tag', carries: ({ target }) => target === 'pages' }
const SCRIPT: Channel = { name: 'script', carries: ({ target }) => target === 'addresses' }

export interface Marked {
  findings: Diagnostic[]
  /** How the rules went out, for the log. */
  summary?: string
}

/** Of the pages, only those that `mayHaveChanged` are read. */
export function markFolder(
  prepared: Prepared,
  { environment, hasServer }: Serving,
  { path, originPath, fallback, appPage }: Folder,
  files: BuiltFile[],
  mayHaveChanged: (page: BuiltFile) => boolean = () => true,
): Marked {
  const { site, options, answer, config } = prepared
  const base = basePath(prepared.facts.base)
  const differing = answer === 'file' ? [] : differingByDomain(config, environment, files)
  if (differing.length > 0) return { findings: differing }

  const webServer = hasServer ? undefined : config.webServer
  const servesAllDomains = webServer && config.domains
  const rules = servesAllDomains ? rulesOnEveryDomain(config, environment) : environment.indexing
  const { needs, unmatched } = needsOf(rules, {
    files,
    base,
    appPage,
    fallback: hasServer && fallback ? 'our-server' : fallback,
  })
  const pages = files.filter(({ kind }) => kind === 'page')
  // Crawlers won't see a closed file under a base path, so the pages must speak for themselves.
  if (environment.access === 'closed' && base !== '/' && !originPath && !servesAllDomains)
    needs.push({ rule: noindexOfAll(''), target: 'pages', files: pages })

  const headersFile = headersFileChannel(join(originPath ?? path, '_headers'), site.root, options.env)
  const byWebServer: Channel[] = webServer ? [{ name: webServer.type, carries: () => true }] : []
  const plan = planDelivery(
    // A server may be asked for another environment, so nothing is baked in that needn't be.
    needs.filter(({ isOptional }) => !isOptional || answer === 'file'),
    [TAGS, ...byWebServer, headersFile, vercelChannel(site.root, options.env), SCRIPT],
  )
  headersFile.write()

  const rulesOf = new Map<BuiltFile, IndexingRule[]>()
  for (const need of plan.deliveries.get(TAGS) ?? []) for (const file of need.files) addTo(rulesOf, file, need.rule)
  const scripted = plan.deliveries.get(SCRIPT) ?? []
  const scriptName = writeScript(
    path,
    files,
    scripted.map(({ rule }) => rule),
  )
  const withScript = new Set(scripted.flatMap((need) => need.files))
  const marksOf = (page: BuiltFile): Marks => ({
    rules: rulesOf.get(page) ?? [],
    script: withScript.has(page) ? base + scriptName : undefined,
  })

  const hint = 'Check its spelling, its case and its final slash.'
  const findings = [
    ...plan.problems,
    ...(scriptName ? blockedScript(prepared, base + scriptName) : []),
    ...markPages(path, pages.filter(mayHaveChanged), marksOf),
    ...unmatched.map((rule) =>
      finding('noindex-unmatched', `${quote(rule.pattern)} matches nothing that was built.`, hint, { path: rule.path }),
    ),
  ]
  return { findings, summary: describePlan(plan) }
}

/** Gives the name of the script, if the rules need one. An earlier build's script is removed. */
function writeScript(folder: string, files: BuiltFile[], rules: IndexingRule[]): string | undefined {
  const script = rules.length > 0 ? scriptFor(rules) : undefined
  const old = files.filter(({ name }) => SCRIPT_NAME.test(name) && name !== script?.name)
  for (const name of old.flatMap(({ versions }) => versions)) rmSync(join(folder, name))
  if (script) replaceFile(join(folder, script.name), script.text)
  return script?.name
}

function blockedScript({ file, facts }: Prepared, url: string): Diagnostic[] {
  const google = file.reading.obeyedBy('Googlebot')
  const rule = google.decide(url)
  if (rule?.type !== 'disallow' || !mayCrawlSomePage(google, basePath(facts.base))) return []
  if (file.environment.access === 'closed') return []
  const message = `${quote(ruleText(rule))} keeps Googlebot from ${quote(url)}, the script that adds the robots tags.`
  const hint = reopenHint(rule.pattern, [url.replace(/[\da-f]+\.js$/, '*.js$')])
  return [finding('noindex-undelivered', message, hint, { path: file.placeOfLine(rule.line, 'Googlebot') })]
}
