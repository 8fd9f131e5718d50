import { quote } from '../diagnostics/text.js'
import { type Choices, type Decision, isOtherBranch, isProductionBranch, PRODUCTION, type Sign } from './decision.js'
import { PLATFORMS, type PlatformReport, reader, type Stage, type Variables } from './platforms.js'

export interface PlatformEvidence {
  production?: Decision
  other?: Decision
  /** A platform is there, and its variables don't say which environment this is. */
  unclear?: Sign & { report: PlatformReport }
  /** The same, where all that is unclear is whether a branch is production's. */
  unknownBranch?: Sign
  /** `production` is only the default of a platform's command line, which a draft gets too. */
  isProductionAssumed?: boolean
  /** The evidence is the label of a CI job, which ROBOTS_ENV outranks. */
  isJobLabel?: boolean
  /** The platform builds each deployment by itself, and has said which this is. */
  isOneDeployment?: boolean
  /** The platform will tell the server what it doesn't tell the build. */
  tellsOnlyTheServer?: boolean
}

export const SET_FOR_DEPLOYMENT =
  'Set ROBOTS_ENV for this deployment: to "staging", or to "production" only if this is the live site.'

/** What the platforms say. Several may speak, as when one's command line runs in another's CI. */
export function platformEvidence(env: Variables, choices: Choices, stage: Stage): PlatformEvidence {
  const read = reader(env)
  const evidence: PlatformEvidence = {}
  for (const platform of PLATFORMS) {
    const report = platform.report(read)
    if (!report) continue
    if (report.says === 'nothing' && report.isNormalIn?.includes(stage)) {
      evidence.tellsOnlyTheServer = stage === 'server-build'
      continue
    }
    const { variable } = report
    // Coolify puts quotes around its values.
    const value = String(env[variable] ?? '')
      .trim()
      .replace(/^"(.*)"$/, '$1')
    const source = value
      ? `${platform.name} sets ${variable} to ${quote(value)}`
      : `${platform.name} hasn't set ${variable}`
    const name = environmentIn(report, value, choices)
    if (!name) {
      const sign = { reason: source, hint: fixFor(report), report }
      evidence.unclear ??= sign
      if (report.says === 'branch') evidence.unknownBranch ??= sign
      continue
    }
    const kind = name === PRODUCTION ? 'production' : 'other'
    if (evidence[kind]) continue
    evidence[kind] = { name, source, variable, isByPlatform: true }
    evidence.isOneDeployment ||= !platform.sharesBuilds
    evidence.isJobLabel ||= platform.isJobLabel
    if (kind === 'production') evidence.isProductionAssumed = platform.assumesProduction?.(read)
  }
  return evidence
}

function environmentIn(report: PlatformReport, value: string, choices: Choices): string | undefined {
  switch (report.says) {
    case 'production':
      return PRODUCTION
    case 'not-production':
      return choices.names.get(report.name ?? '') ?? 'preview'
    case 'branch':
      return isProductionBranch(value, choices) ? PRODUCTION : isOtherBranch(value, choices) ? 'preview' : undefined
    case 'name':
      return choices.names.get(value.toLowerCase())
    case 'nothing':
      return undefined
  }
}

function fixFor(report: PlatformReport): string {
  if (report.says !== 'branch') return SET_FOR_DEPLOYMENT
  return "Set productionBranch in the config to the branch that you publish, in its own letter case, such as 'main'. Other branches are previews."
}
