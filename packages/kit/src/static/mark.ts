// Gives a built folder its robots tags, its script and its `_headers`.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { type Diagnostic, finding, quote } from '@robotsmith/core/diagnostics'
import { basePath } from '@robotsmith/core/generate'
import { mayCrawlSomePage } from '@robotsmith/core/lint'
import { reopenHint, ruleText } from '@robotsmith/core/protocol'
import { differingByDomain } from '../channels/domains.js'
import { givenHeadersChannel } from '../channels/headers-file.js'
import { markPages } from '../channels/pages.js'
import { describePlan, planDelivery, type Refusal } from '../channels/planner.js'
import { SCRIPT_NAME } from '../channels/script.js'
import type { BuiltFile } from '../files/built.js'
import { displayPath } from '../files/paths.js'
import { replaceFile } from '../files/write.js'
import { runAfterBuild } from '../site/command-hints.js'
import type { Prepared } from '../site/prepare.js'
import type { Folder } from '../site/site.js'
import { headersPathOf, planMarks, type Serving } from './plan-marks.js'

export interface Marked {
  findings: Diagnostic[]
  /** How the rules went out, for the log. */
  summary?: string
}

/** A file has one set of tags, so a server that follows `domains` can't give it a rule for only some of them. */
const domainConflicts = ({ servedFrom, config }: Prepared, serving: Serving, files: BuiltFile[]): Diagnostic[] =>
  servedFrom === 'file' ? [] : differingByDomain(config, serving.environment, files)

export function markFolder(prepared: Prepared, serving: Serving, folder: Folder, files: BuiltFile[]): Marked {
  const conflicts = domainConflicts(prepared, serving, files)
  if (conflicts.length > 0) return { findings: conflicts }
  const plan = planMarks(prepared, serving, folder, files)
  const { script } = plan
  plan.headersFile.write()
  writeScript(folder.path, files, script)
  const needsScript = script && !prepared.config.webServer
  const findings = [
    ...plan.problems,
    ...(needsScript ? blockedScript(prepared, basePath(prepared.facts.base) + script.name) : []),
    ...markPages(folder.path, plan.pages, plan.marksOf),
    ...plan.unmatched,
  ]
  return { findings, summary: describePlan(plan) }
}

/** Reports the files that another tool wrote after we had marked the folder, and that lack their rules. It only reads. */
export function checkLateFiles(
  prepared: Prepared,
  serving: Serving,
  folder: Folder,
  files: BuiltFile[],
  isLate: (file: BuiltFile) => boolean,
): Diagnostic[] {
  const conflicts = domainConflicts(prepared, serving, files)
  if (conflicts.length > 0) return conflicts
  const plan = planMarks(prepared, serving, folder, files)
  const command = runAfterBuild(displayPath(folder.path), prepared.decision, prepared.options.env)
  const tooLate: Refusal = {
    reason: 'another tool wrote it after the build had ended',
    fix: `${command}. Or remove robotsmith's plugin, and run that command after each build`,
  }
  const needingHeaders = (plan.byChannel.get(plan.headersFile) ?? [])
    .filter(({ target, ifUndelivered }) => target === 'files' && !ifUndelivered)
    .map((delivery) => ({ ...delivery, files: delivery.files.filter(isLate) }))
  return [
    ...plan.problems,
    ...planDelivery(needingHeaders, [givenHeadersChannel(headersPathOf(folder), tooLate.reason)]).problems,
    ...markPages(folder.path, plan.pages.filter(isLate), plan.marksOf, tooLate),
  ]
}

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
