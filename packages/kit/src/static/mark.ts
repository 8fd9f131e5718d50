// Gives a built folder its robots tags, its script and its `_headers`.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { type Diagnostic, finding, quote } from '@robotsmith/core/diagnostics'
import { basePath } from '@robotsmith/core/generate'
import { mayCrawlSomePage } from '@robotsmith/core/lint'
import { reopenHint, ruleText } from '@robotsmith/core/protocol'
import { missingHeaders } from '../channels/headers-file.js'
import { markPages } from '../channels/pages.js'
import { describePlan, type Refusal } from '../channels/planner.js'
import { SCRIPT_NAME } from '../channels/script.js'
import type { BuiltFile } from '../files/built.js'
import { displayPath } from '../files/paths.js'
import { replaceFile } from '../files/write.js'
import { runAfterBuild } from '../site/command-hints.js'
import type { Prepared } from '../site/prepare.js'
import type { MarkingPlan } from './plan-marks.js'

export interface Marked {
  findings: Diagnostic[]
  /** How the rules went out, for the log. */
  summary?: string
}

export function markFolder(prepared: Prepared, plan: MarkingPlan): Marked {
  const { path, files, script } = plan
  plan.headersFile.write()
  const oldScripts = files.filter(({ name }) => SCRIPT_NAME.test(name) && name !== script?.name)
  for (const name of oldScripts.flatMap(({ versions }) => versions)) rmSync(join(path, name))
  if (script) replaceFile(join(path, script.name), script.text)
  const needsScript = script && !prepared.config.webServer
  const findings = [
    ...plan.problems,
    ...(needsScript ? blockedScript(prepared, script.name) : []),
    ...markPages(path, files, plan.marksOf),
    ...plan.unmatched,
  ]
  return { findings, summary: describePlan(plan) }
}

/** Reports the files that another tool wrote after we had marked the folder, and that lack their rules. It only reads. */
export function checkLateFiles(
  prepared: Prepared,
  plan: MarkingPlan,
  isLate: (file: BuiltFile) => boolean,
): Diagnostic[] {
  const command = runAfterBuild(displayPath(plan.path), prepared.decision, prepared.options.env)
  const tooLate: Refusal = {
    reason: 'another tool wrote it after the build had ended',
    fix: `${command}. Or remove robotsmith's plugin, and run that command after each build`,
  }
  const needingHeaders = (plan.byChannel.get(plan.headersFile) ?? [])
    .filter(({ target, ifUndelivered }) => target === 'files' && !ifUndelivered)
    .map((delivery) => ({ ...delivery, files: delivery.files.filter(isLate) }))
  return [
    ...plan.problems,
    ...missingHeaders(plan.headersPath, needingHeaders, tooLate.reason),
    ...markPages(plan.path, plan.files.filter(isLate), plan.marksOf, tooLate),
  ]
}

function blockedScript({ file, facts }: Prepared, name: string): Diagnostic[] {
  const base = basePath(facts.base)
  const url = base + name
  const google = file.reading.obeyedBy('Googlebot')
  const rule = google.decide(url)
  if (rule?.type !== 'disallow' || !mayCrawlSomePage(google, base)) return []
  if (file.environment.access === 'closed') return []
  const message = `${quote(ruleText(rule))} keeps Googlebot from ${quote(url)}, the script that adds the robots tags.`
  const hint = reopenHint(rule.pattern, [url.replace(/[\da-f]{8}\.js$/, '*.js$')])
  return [finding('noindex-undelivered', message, hint, { path: file.placeOfLine(rule.line, 'Googlebot') })]
}
