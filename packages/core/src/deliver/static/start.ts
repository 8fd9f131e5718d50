import { type Diagnostic, mistake } from '../../diagnostics/diagnostic.js'
import { RobotsError } from '../../diagnostics/error.js'
import { printable } from '../../diagnostics/text.js'
import type { GenerateResult } from '../../generate/generate.js'
import type { BuildRecord, Policy } from '../../runtime/policy.js'
import type { Handover } from '../../serve/from-config.js'
import type { Adapter, Output } from '../adapter.js'
import { checkRoutes } from '../checks/routes.js'
import { undelivered } from '../indexing/planner.js'
import { fileOwner, secondOwner, staticCopies, unknownWriter } from '../owners.js'
import { generateFor, type Prepared, prepare, report } from '../prepare.js'
import { serverModule } from '../server/module.js'
import { deliverByServer, perRequestProblems, policyOf, recordOf } from '../server/record.js'
import { logOf } from '../site.js'
import { finishFolder } from './folder.js'

export interface Build {
  /** The robots.txt of the environment that is built. */
  text: string
  configFile?: string
  /** Whether `text` is the only file that this build's server can be asked for. */
  isFinal: boolean
  /** For a route that serves the policy. */
  policy(): Policy
  /** For a route that compiles the config itself. */
  handover: Handover
  /** For either, where a bundler takes a module from us. */
  serverModule(options: object): string
  /** For URLs that turn out to be baked only as the site is built. It must come before the policy is taken. */
  addBakedPaths(patterns: string[]): void
  /** The error for a robots.txt that another plugin has put into a bundle. */
  rivalError(): RobotsError
  /** Checks the result, and logs the build's line. */
  finish(output: Output): GenerateResult
}

/** Does all that can fail before a framework clears its last output. */
export async function startBuild(adapter: Adapter): Promise<Build> {
  const prepared = await prepare(adapter)
  const record = recordOf(prepared)
  report(prepared, deliverByServer(prepared, record))
  if (adapter.isStrict) report(prepared, prepared.diagnostics)
  return {
    text: prepared.file.text,
    configFile: prepared.loaded.file,
    isFinal: record.standing === 'final' && (adapter.serves === 'file' || !prepared.config.domains),
    policy: () => policyOf(prepared, record),
    handover: { facts: prepared.facts, build: record },
    serverModule: (options) => serverModule(prepared, record, options),
    addBakedPaths(patterns) {
      record.bakedPaths = record.bakedPaths.concat(patterns)
      report(prepared, perRequestProblems(prepared, record))
    },
    rivalError: () => new RobotsError([unknownWriter(adapter.site)]),
    finish: (output) => finish(withRealSitemaps(prepared, output), record, output),
  }
}

function finish(prepared: Prepared, record: BuildRecord, output: Output): GenerateResult {
  const { where, findings } =
    output.kind === 'folder'
      ? finishFolder(prepared, record, output)
      : { where: output.where, findings: report(prepared, problemsOf(prepared, record, output)) }
  if (output.kind === 'text') output.write?.()

  const { name, source } = prepared.decision
  const diagnostics = [...findings, ...report(prepared, prepared.diagnostics)]
  logOf(prepared.adapter.site).info(printable(`robots.txt for ${name} (${source}) → ${where}`))
  return { text: prepared.file.text, environment: { name, source }, diagnostics }
}

function problemsOf(
  prepared: Prepared,
  record: BuildRecord,
  output: Exclude<Output, { kind: 'folder' }>,
): Diagnostic[] {
  if (output.kind === 'text')
    return record.indexing.map((rule) => undelivered({ rule, target: 'pages', files: [] }, output.refusal))
  const { routes, owners = [], findings = [] } = output
  // A step of the build may have written one.
  const copies = staticCopies(prepared.adapter.site).map(fileOwner)
  return [...copies, ...owners.map(secondOwner), ...(routes ? checkRoutes(prepared, routes) : []), ...findings]
}

/** Some frameworks tell the names of their sitemaps only by building them. */
function withRealSitemaps(guessed: Prepared, output: Output): Prepared {
  const sitemaps = output.kind === 'folder' && guessed.facts.sitemaps?.length ? output.sitemaps : undefined
  if (!sitemaps) return guessed
  const prepared = generateFor({ ...guessed, options: { ...guessed.options, sitemaps } })
  if (guessed.adapter.serves === 'file') return prepared
  const message = `The server would list ${guessed.facts.sitemaps}, which was not built.`
  throw new RobotsError([
    mistake('sitemap-unresolved', message, `Set sitemap: ${JSON.stringify(sitemaps)} in the config.`),
  ])
}
