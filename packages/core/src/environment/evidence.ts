import { type Diagnostic, mistake } from '../diagnostics/diagnostic.js'
import { RobotsError } from '../diagnostics/error.js'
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
  /** Words the hint for an unknown name. A server goes without, to stay small. */
  suggest?(word: string, known: string[]): string
}

export function choicesOf(all: readonly { name: string; access: string }[]): Pick<Choices, 'names' | 'publicNames'> {
  return {
    names: new Map(all.map(({ name }) => [name.toLowerCase(), name])),
    publicNames: new Set(all.filter(({ access }) => access === 'public').map(({ name }) => name)),
  }
}

export interface Clues {
  environment?: string
  env: Variables
  mode?: string
  /** The variables of `.env` files, which are never a platform's word. */
  dotenv?: Variables
  /** Production's public URL. */
  site?: string
  /** @default 'file-build' */
  stage?: Stage
  /** For a request: its host, and the environment that the server's build had evidence for. */
  host?: string
  built?: string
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
  /** Only the name of the request's host speaks for it. */
  isByName?: boolean
}

export interface PlatformEvidence {
  production?: Decision
  other?: Decision
  unclear?: Diagnostic
  /** The same, where all that is unclear is whether a branch is production's. */
  unknownBranch?: Diagnostic
  /** `production` is only the default of a platform's command line. */
  isProductionAssumed?: boolean
  /** The platform builds each deployment by itself, and has said which this is. */
  isOneDeployment?: boolean
}

const DEFAULT_BRANCHES = ['main', 'master']

export const isProductionBranch = (branch: string, { productionBranches }: Choices): boolean =>
  (productionBranches.length > 0 ? productionBranches : DEFAULT_BRANCHES).includes(branch)

export function stop(diagnostic: Diagnostic): never {
  throw new RobotsError([diagnostic])
}

const unclear = (sign: string, fix: string): Diagnostic =>
  mistake('environment-unclear', `It isn't clear whether this is production: ${sign}.`, fix)

export function stopUnclear(sign: string, fix: string): never {
  stop(unclear(sign, fix))
}

/** What the platforms say. Several may speak, as when one's command line runs in another's CI. */
export function platformEvidence(env: Variables, choices: Choices, stage: Stage): PlatformEvidence {
  const read = reader(env)
  const evidence: PlatformEvidence = {}
  for (const platform of PLATFORMS) {
    const report = platform.report(read)
    if (!report || (report.says === 'nothing' && report.isNormalIn?.includes(stage))) continue
    const { variable } = report
    // Coolify puts quotes around its values.
    const value = String(env[variable] ?? '')
      .trim()
      .replace(/^"(.*)"$/, '$1')
    const source = value
      ? `${platform.name} sets ${variable} to ${quote(value)}`
      : `${platform.name} hasn't set ${variable}`
    const { name, fix } = interpret(report, value, choices)
    if (name && !platform.sharesBuilds) evidence.isOneDeployment = true
    if (name === PRODUCTION && !evidence.production) evidence.isProductionAssumed = platform.assumesProduction?.(read)
    if (name) evidence[name === PRODUCTION ? 'production' : 'other'] ??= { name, source, variable }
    else evidence.unclear ??= unclear(source, fix)
    if (!name && report.says === 'branch') evidence.unknownBranch ??= unclear(source, fix)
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
      const isProduction = isProductionBranch(value, choices)
      const fix =
        "Set productionBranch in the config to the branch that you publish, such as productionBranch: 'main'. Every other branch is then a preview."
      return { name: isProduction ? PRODUCTION : productionBranches.length > 0 ? 'preview' : undefined, fix }
    }
    case 'name': {
      const fix = 'Set ROBOTS_ENV for this deployment: to "staging", or to "production" only if this is the live site.'
      return { name: names.get(value.toLowerCase()), fix }
    }
    case 'nothing':
      return report
  }
}
