import { mistake } from '../diagnostics/diagnostic.js'
import { RobotsError } from '../diagnostics/error.js'
import { quote } from '../diagnostics/text.js'
import type { Stage, Variables } from './platforms.js'

export const PRODUCTION = 'production'

/** What a config adds to the choice of an environment. */
export interface Choices {
  /** Every environment's name, by its lower-case form. */
  names: ReadonlyMap<string, string>
  publicNames: ReadonlySet<string>
  productionBranches: readonly string[]
  requireEnvironment?: boolean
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

export interface Checkout {
  /** Empty for a commit that is checked out alone. */
  branch: string
  /** A new repository and an orphan branch have none. */
  commit?: string
  /** The tag by which the commit was checked out. */
  tag?: string
}

/** What a build or a request knows of itself. */
export interface Clues {
  environment?: string
  env: Variables
  mode?: string
  /** The variables of `.env` files, which are never a platform's word. */
  dotenv?: Variables
  /** The variables of each such file, also those that a later file replaces. */
  dotenvFiles?: Variables[]
  /** What ROBOTS_ENV in one of those files says. Only a build has them. */
  settingInDotenv?(): Decision | undefined
  /** Asks git what is checked out. It gives nothing where git has no answer. The library can't ask, and has none. */
  checkout?(): Checkout | undefined
  /** Production's public URL. */
  site?: string
  /** @default 'file-build' */
  stage?: Stage
  /** Nothing will be published, so no sign stops it. */
  isReadOnly?: boolean
  /** The caller checks a Turborepo task's settings itself, and can say more exactly what is missing. */
  hasTaskRunnerCheck?: boolean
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
  isByPlatform?: boolean
  /** `domains` lists the request's host. */
  isByDomain?: boolean
  /** Only the name of the request's host speaks for it. */
  isByName?: boolean
}

const DEFAULT_BRANCHES = ['main', 'master']

export const productionBranchesOr = (given: readonly string[]): readonly string[] =>
  given.length > 0 ? given : DEFAULT_BRANCHES

export const isProductionBranch = (branch: string, { productionBranches }: Choices): boolean =>
  productionBranchesOr(productionBranches).includes(branch)

/** Git tells "Main" from "main", but in productionBranch that is more likely a slip than a second branch. */
export const isOtherBranch = (branch: string, { productionBranches }: Pick<Choices, 'productionBranches'>): boolean =>
  productionBranches.length > 0 && !productionBranches.some((each) => [each, each.toLowerCase()].includes(branch))

export function stop(code: `environment-${'unknown' | 'unclear' | 'conflict'}`, message: string, hint: string): never {
  throw new RobotsError([mistake(code, message, hint)])
}

/** What a source says that points to staging. */
export interface Sign {
  reason: string
  hint: string
  /** For a sign that is enough to close a build, where no source points to the live site: the build's environment. */
  concludes?: Pick<Decision, 'name' | 'variable'>
}

export function stopAt({ reason, hint }: Sign): never {
  stop('environment-unclear', `It isn't clear whether this is production: ${reason}.`, hint)
}

export function knownName(
  given: string,
  subject: string,
  { names, suggest }: Pick<Choices, 'names' | 'suggest'>,
): string {
  const name = names.get(given.trim().toLowerCase())
  if (name) return name
  const known = [...names.values()]
  stop(
    'environment-unknown',
    `${subject} ${quote(given)} is not a known environment.`,
    `${suggest?.(given.trim(), known) ?? `Use one of: ${known.join(', ')}.`} To use another name, declare it under environments.`,
  )
}
