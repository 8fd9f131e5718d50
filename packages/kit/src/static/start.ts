import { join } from 'node:path'
import type { Diagnostic } from '@robotsmith/core/diagnostics'
import type { GenerateResult } from '@robotsmith/core/generate'
import type { IndexingRule } from '@robotsmith/core/protocol'
import { type Refusal, undeliveredRule } from '../channels/planner.js'
import { displayPath } from '../files/paths.js'
import { signed } from '../files/robots-file.js'
import { runAfterBuild } from '../site/command-hints.js'
import { prepare } from '../site/prepare.js'
import { conclude, failOnErrors, report } from '../site/report.js'
import type { Routes } from '../site/routes.js'
import { type Folder, logOf, type Site } from '../site/site.js'
import { type FolderWriter, folderWriter } from './folder.js'

/** A build that makes only files. */
export interface StaticBuild extends FolderWriter {
  kind: 'static'
  /** robots.txt, as it goes into the output. */
  text: string
  configFile?: string
  rules: IndexingRule[]
  /** Writes the folder, checks it, and logs the build's line. */
  finish(folder: Folder, routes?: Routes): GenerateResult
  /** Stops for errors, and prints warnings. */
  report(findings: Diagnostic[]): void
  /** For a build whose pages we can't mark: stops if it has indexing rules. */
  refuseRules(refusal: Refusal, rules?: IndexingRule[]): void
  /** Logs the line of a build that has no folder. */
  finishText(where: string): GenerateResult
}

export async function startStaticBuild(site: Site): Promise<StaticBuild> {
  const prepared = await prepare(site, 'file')
  failOnErrors(prepared, prepared.diagnostics)
  const { environment, text } = prepared.file
  const writer = folderWriter(prepared, { environment, hasServer: false })
  return {
    ...writer,
    kind: 'static',
    text: signed(text),
    configFile: prepared.loaded.file,
    rules: environment.indexing,
    finish(folder, routes) {
      const { findings, summary, serverLine } = writer.write(folder, routes)
      if (serverLine) logOf(site).info(serverLine)
      return conclude(prepared, displayPath(join(folder.originPath ?? folder.path, 'robots.txt')), findings, summary)
    },
    report: (findings) => report(prepared, findings),
    refuseRules: (refusal, rules = environment.indexing) =>
      report(
        prepared,
        rules.map((rule) => undeliveredRule(rule, refusal)),
      ),
    finishText(where) {
      const { config, decision, options } = prepared
      const fix = runAfterBuild('dist', decision, options.env)
      if (config.webServer)
        logOf(site).warn(`webServer's files need the built site's folder, and were not written. ${fix}.`)
      return conclude(prepared, where)
    },
  }
}
