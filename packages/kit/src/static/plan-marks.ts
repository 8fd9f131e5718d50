// Decides how each indexing rule reaches a built folder. It changes no file.
import { join } from 'node:path'
import { addTo } from '@robotsmith/core/collections'
import { type Environment, noindexOfAll } from '@robotsmith/core/config'
import type { Diagnostic } from '@robotsmith/core/diagnostics'
import { basePath } from '@robotsmith/core/generate'
import type { IndexingRule } from '@robotsmith/core/protocol'
import { type Delivery, deliveriesOf } from '../channels/deliveries.js'
import { rulesOnEveryDomain } from '../channels/domains.js'
import { headersFileChannel } from '../channels/headers-file.js'
import type { StaticSite } from '../channels/matches.js'
import type { Marks } from '../channels/page-tags.js'
import { type Channel, type DeliveryPlan, isOfEnvironment, planDelivery } from '../channels/planner.js'
import { scriptFor } from '../channels/script.js'
import { unmatchedPaths } from '../channels/unmatched.js'
import { vercelChannel } from '../channels/vercel.js'
import type { BuiltFile } from '../files/built.js'
import { contentReader } from '../files/content.js'
import type { Prepared } from '../site/prepare.js'
import type { Folder } from '../site/site.js'

/** How a folder's files are served. */
export interface Serving {
  /** The environment whose indexing rules the files get. */
  environment: Environment
  /** Our own code adds the rules to the responses of the folder's `'server'`. */
  hasServer: boolean
}

export type PlannedBuild = Pick<Prepared, 'site' | 'options' | 'servedFrom' | 'config' | 'facts'>

export interface MarkingPlan extends DeliveryPlan {
  /** The folder, and its files. */
  path: string
  files: BuiltFile[]
  marksOf(page: BuiltFile): Marks
  /** The script that adds the tags which depend on a page's address. */
  script?: { name: string; text: string }
  headersPath: string
  headersFile: ReturnType<typeof headersFileChannel>
  unmatched: Diagnostic[]
}

const TAGS: Channel = { name: 'tag', carries: ({ target }) => target === 'pages' }
const SCRIPT: Channel = { name: 'script', carries: ({ target }) => target === 'addresses' }

export function planMarks(prepared: PlannedBuild, serving: Serving, folder: Folder, files: BuiltFile[]): MarkingPlan {
  const { site, options, servedFrom, config } = prepared
  const { environment, hasServer } = serving
  const { path, originPath } = folder
  const base = basePath(prepared.facts.base)
  const webServer = hasServer ? undefined : config.webServer
  const servesAllDomains = webServer && config.domains
  const rules = servesAllDomains ? rulesOnEveryDomain(config, environment) : environment.indexing

  const fallback = hasServer && folder.fallback ? 'our-server' : folder.fallback
  const built: StaticSite = { ...folder, files, base, fallback, kindByContent: contentReader(path) }
  const deliveries = deliveriesOf(rules, built)
  const unmatched = unmatchedPaths(rules, deliveries, built)
  // Crawlers won't see a closed file under a base path, so the pages must speak for themselves.
  if (environment.access === 'closed' && base !== '/' && !originPath && !servesAllDomains)
    deliveries.push({ rule: noindexOfAll(''), target: 'pages', files: files.filter(({ kind }) => kind === 'page') })

  const headersPath = join(originPath ?? path, '_headers')
  const headersFile = headersFileChannel(headersPath, { root: site.root, env: options.env, rules, files })
  // The web server may never be given our file, so the pages get their script as well.
  const byWebServer: Channel[] = webServer ? [{ name: webServer.type, carries: () => true, isUnsure: true }] : []
  // A server may come to have other rules, so a header that isn't needed is written only for a rule that can't change.
  const isWanted = ({ rule, ifUndelivered }: Delivery): boolean =>
    ifUndelivered !== 'ignore' || servedFrom === 'file' || (servedFrom === 'policy' && !isOfEnvironment(rule))
  const channels = [TAGS, ...byWebServer, headersFile, vercelChannel(site.root, options.env), SCRIPT]
  const { byChannel, problems } = planDelivery(deliveries.filter(isWanted), channels)

  const tagsOf = new Map<BuiltFile, IndexingRule[]>()
  for (const { rule, files } of byChannel.get(TAGS) ?? []) for (const page of files) addTo(tagsOf, page, rule)
  const scripted = byChannel.get(SCRIPT) ?? []
  const script = scripted.length > 0 ? scriptFor(scripted.map(({ rule }) => rule)) : undefined
  const withScript = new Set(scripted.flatMap(({ files }) => files))
  const marksOf = (page: BuiltFile): Marks => ({
    rules: tagsOf.get(page) ?? [],
    script: withScript.has(page) ? base + script?.name : undefined,
  })
  return { byChannel, problems, path, files, marksOf, script, headersPath, headersFile, unmatched }
}
