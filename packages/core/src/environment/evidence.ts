import { type Diagnostic, mistake } from '../diagnostics/diagnostic.js'
import { quote } from '../diagnostics/text.js'
import { PLATFORMS, type Report, reader, type Stage, type Variables } from './platforms.js'

export const PRODUCTION = 'production'

/** What a config adds to the choice of an environment. */
export interface Choices {
  /** Every environment's name, by its lower-case form. */
  names: ReadonlyMap<string, string>
  publicNames: ReadonlySet<string>
  productionBranches: readonly string[]
  /** Environment names by `shop.example`, `*.preview.example` or `*`. */
  domains?: ReadonlyMap<string, string>
}

export function choicesOf(all: readonly { name: string; access: string }[]): Pick<Choices, 'names' | 'publicNames'> {
  return {
    names: new Map(all.map(({ name }) => [name.toLowerCase(), name])),
    publicNames: new Set(all.filter(({ access }) => access === 'public').map(({ name }) => name)),
  }
}

export interface Decision {
  name: string
  /** Why, in words. */
  source: string
  /** The variable that decided, if one did. */
  variable?: string
  /** There was no evidence either way. */
  isDefault?: boolean
  /** `domains` lists the request's host. */
  isByDomain?: boolean
}

export interface PlatformEvidence {
  production?: Decision
  other?: Decision
  unclear?: Diagnostic
  /** The platform builds each deployment by itself, and has said which this is. */
  isOneDeployment?: boolean
}

const DEFAULT_BRANCHES = ['main', 'master']

/** What the platforms say. Several may speak, as when one's command line runs in another's CI. */
export function platformEvidence(env: Variables, choices: Choices, stage: Stage): PlatformEvidence {
  const read = reader(env)
  const evidence: PlatformEvidence = {}
  for (const platform of PLATFORMS) {
    const report = platform.report(read)
    if (!report || (report.says === 'nothing' && report.isNormalIn?.includes(stage))) continue
    const { variable } = report
    const value = String(env[variable] ?? '').trim()
    const source = value
      ? `${platform.name} sets ${variable} to ${quote(value)}`
      : `${platform.name} sets no ${variable} here`
    const { name, fix } = interpret(report, value, choices)
    if (name && !platform.isCi) evidence.isOneDeployment = true
    if (name) evidence[name === PRODUCTION ? 'production' : 'other'] ??= { name, source, variable }
    else evidence.unclear ??= mistake('environment-unclear', `${source}, so this may or may not be production.`, fix)
  }
  return evidence
}

function interpret(report: Report, value: string, choices: Choices): { name?: string; fix: string } {
  const { names, productionBranches } = choices
  switch (report.says) {
    case 'production':
      return { name: PRODUCTION, fix: '' }
    case 'not-production':
      return { name: names.get(report.name ?? '') ?? 'preview', fix: '' }
    case 'branch': {
      const isProduction = (productionBranches.length > 0 ? productionBranches : DEFAULT_BRANCHES).includes(value)
      const fix = 'Set productionBranch in the config to the branch that you publish. Every other is then a preview.'
      return { name: isProduction ? PRODUCTION : productionBranches.length > 0 ? 'preview' : undefined, fix }
    }
    case 'name': {
      const fix = `Set ROBOTS_ENV for this deployment, or declare ${quote(value)} under environments with its access.`
      return { name: names.get(value.toLowerCase()), fix }
    }
    case 'nothing':
      return report
  }
}
