import { STAGE_VARIABLES, wordsIn } from './staging.js'

/** Environment variables, as in `process.env`. */
export type Variables = Readonly<Record<string, string | undefined>>

/** When the choice is made: in a build that fixes one file, in one whose server has the last word, or on that server. */
export type Stage = 'file-build' | 'server-build' | 'request'

/** What a platform says about a deployment, and the variable that says it. */
export type PlatformReport = { variable: string } & (
  | { says: 'production' }
  /** `name` is the platform's own name for the environment. */
  | { says: 'not-production'; name?: string }
  | { says: 'branch' }
  /** A name of the user's choosing, which means something only if the config knows it. */
  | { says: 'name' }
  | { says: 'nothing'; because?: 'hidden' | 'set-later' | 'no-context'; isNormalIn?: Stage[] }
)

/** Reads a variable, trimmed and in lower case. An unset one is empty. */
type Read = (variable: string) => string

export interface Platform {
  name: string
  /** Gives nothing where this is not the platform, or where it has no evidence. */
  report(read: Read): PlatformReport | undefined
  /** The variable that holds the production URL, on previews too. */
  siteVariable?(read: Read): string | undefined
  /** One build may be deployed as several environments. */
  sharesBuilds?: boolean
  /** Its word is the label of a CI job, not a fact about a deployment. */
  isJobLabel?: boolean
  /** Whether it says production by default, even for a draft. */
  assumesProduction?(read: Read): boolean
}

export const isOn = (value: string): boolean => !['', '0', 'false'].includes(value)

const hidden = (variable: string): PlatformReport => ({
  variable,
  says: 'nothing',
  because: 'hidden',
  isNormalIn: ['request'],
})
const atRunTime = (variable: string): PlatformReport => ({
  variable,
  says: 'nothing',
  because: 'set-later',
  isNormalIn: ['server-build', 'request'],
})
const branchIn = (variable: string, read: Read): PlatformReport =>
  read(variable) ? { variable, says: 'branch' } : hidden(variable)
const onNetlify = (read: Read): boolean => isOn(read('NETLIFY')) || isOn(read('NETLIFY_LOCAL'))

const WORDS_OF_TIER: Record<string, RegExp> = {
  production: /^(prd|prod|production|live)$/,
  staging: /^(stg|stage|staging|pre|preprod|preview|nonprod|demo|model)$/,
  testing: /^(tst|tests?|testing|int|integration|acpt|acceptance|qa|qc|quality)$/,
  development: /^(dev|develop|development|review|trunk)$/,
}

/** GitLab guesses a tier from parts of the environment's name, so production/developer-portal is "development". */
function isTierMeant(tier: string, name: string): boolean {
  if (!name) return tier in WORDS_OF_TIER
  // What follows "review/" is a branch's name, which may have any word.
  const words = wordsIn(name.replace(/^review\/.*/, 'review'))
  const names = (each: string): boolean => words.some((word) => WORDS_OF_TIER[each]?.test(word))
  return names(tier) && names('production') === (tier === 'production')
}

/** One row per platform. docs/environments.md gives the sources. */
export const PLATFORMS: readonly Platform[] = [
  {
    name: 'Vercel',
    report(read) {
      const set = ['VERCEL_TARGET_ENV', 'VERCEL_ENV'].filter(read)
      const other = set.find((variable) => read(variable) !== 'production')
      if (other) return { variable: other, says: 'not-production', name: read(other) }
      if (set[0]) return { variable: set[0], says: 'production' }
      return isOn(read('VERCEL')) ? hidden('VERCEL_ENV') : undefined
    },
    siteVariable: () => 'VERCEL_PROJECT_PRODUCTION_URL',
  },
  {
    name: 'Netlify',
    report(read) {
      if (!onNetlify(read)) return undefined
      const [variable, context] = ['CONTEXT', read('CONTEXT')]
      if (!context) return hidden(variable)
      if (context === 'dev') return { variable, says: 'nothing', because: 'no-context' }
      if (/^(deploy-preview$|preview-server$|branch[-:])/.test(context))
        return { variable, says: 'not-production', name: context }
      return { variable, says: 'name' }
    },
    assumesProduction: (read) => !isOn(read('NETLIFY')),
    // Functions get no marker, only these.
    siteVariable: (read) => (onNetlify(read) || (read('SITE_ID') && read('SITE_NAME')) ? 'URL' : undefined),
  },
  {
    name: 'Cloudflare Pages',
    report: (read) => (isOn(read('CF_PAGES')) ? branchIn('CF_PAGES_BRANCH', read) : undefined),
  },
  {
    name: 'Cloudflare Workers',
    report: (read) => (isOn(read('WORKERS_CI')) ? branchIn('WORKERS_CI_BRANCH', read) : undefined),
  },
  {
    name: 'AWS Amplify',
    report(read) {
      if (!read('AWS_APP_ID')) return undefined
      const variable = 'AWS_PULL_REQUEST_ID'
      return read(variable) ? { variable, says: 'not-production' } : branchIn('AWS_BRANCH', read)
    },
  },
  {
    name: 'Render',
    // "false" is no evidence: a staging service has it too.
    report: (read) =>
      isOn(read('RENDER')) && read('IS_PULL_REQUEST') === 'true'
        ? { variable: 'IS_PULL_REQUEST', says: 'not-production' }
        : undefined,
  },
  {
    name: 'Railway',
    report(read) {
      const variable = 'RAILWAY_ENVIRONMENT_NAME'
      if (!read(variable)) return read('RAILWAY_PROJECT_ID') ? hidden(variable) : undefined
      return { variable, says: /(^|-)pr-\d+$/.test(read(variable)) ? 'not-production' : 'name' }
    },
  },
  {
    name: 'Heroku',
    // Only review apps get either.
    report(read) {
      const variable = ['HEROKU_PR_NUMBER', 'HEROKU_BRANCH'].find(read)
      return variable ? { variable, says: 'not-production' } : undefined
    },
  },
  {
    name: 'GitLab',
    sharesBuilds: true,
    isJobLabel: true,
    report(read) {
      const [variable, tier] = ['CI_ENVIRONMENT_TIER', read('CI_ENVIRONMENT_TIER')]
      if (!isOn(read('GITLAB_CI')) || !tier) return undefined
      if (!isTierMeant(tier, read('CI_ENVIRONMENT_NAME'))) return { variable, says: 'nothing', isNormalIn: ['request'] }
      return tier === 'production' ? { variable, says: tier } : { variable, says: 'not-production', name: tier }
    },
  },
  {
    name: 'Deno Deploy',
    report(read) {
      if (!isOn(read('DENO_DEPLOY'))) return undefined
      const [variable, timeline] = ['DENO_TIMELINE', read('DENO_TIMELINE')]
      if (timeline) return { variable, says: timeline === 'production' ? 'production' : 'not-production' }
      return atRunTime(variable)
    },
  },
  {
    name: 'Upsun',
    sharesBuilds: true,
    report(read) {
      if (!read('PLATFORM_APPLICATION_NAME')) return undefined
      const [variable, type] = ['PLATFORM_ENVIRONMENT_TYPE', read('PLATFORM_ENVIRONMENT_TYPE')]
      if (!type) return atRunTime(variable)
      return type === 'production' ? { variable, says: type } : { variable, says: 'not-production', name: type }
    },
  },
  {
    name: 'Coolify',
    report(read) {
      const [variable, branch] = ['COOLIFY_BRANCH', read('COOLIFY_BRANCH')]
      if (!read('COOLIFY_RESOURCE_UUID') || !branch) return undefined
      return { variable, says: /^"?(pull|merge-requests)\/\d+\//.test(branch) ? 'not-production' : 'branch' }
    },
  },
  {
    name: 'Dokploy',
    report: (read) =>
      read('DOKPLOY_DEPLOY_URL') ? { variable: 'DOKPLOY_DEPLOY_URL', says: 'not-production' } : undefined,
  },
  {
    name: 'Read the Docs',
    report: (read) =>
      isOn(read('READTHEDOCS')) && read('READTHEDOCS_VERSION_TYPE') === 'external'
        ? { variable: 'READTHEDOCS_VERSION_TYPE', says: 'not-production' }
        : undefined,
  },
]

export const reader =
  (env: Variables): Read =>
  (variable) =>
    String(env[variable] ?? '')
      .trim()
      .toLowerCase()

/** The production URL, where the platform gives it. */
export function platformSite(env: Variables): string | undefined {
  const read = reader(env)
  const variable = PLATFORMS.map((platform) => platform.siteVariable?.(read)).find((name) => name && read(name))
  const url = variable && env[variable]?.trim()
  return url ? (url.includes('://') ? url : `https://${url}`) : undefined
}

/** Edge runtimes may have no `process`. */
export const processEnv = (): Variables => (globalThis as { process?: { env: Variables } }).process?.env ?? {}

/** The names of the variables by which the platforms that `env` shows would say which deployment this is. */
export function platformVariables(env: Variables): string[] {
  const names = new Set<string>()
  const read = reader(env)
  for (const platform of PLATFORMS) platform.report((name) => names.add(name) && read(name))
  return [...names]
}

/** The names among `env` that a server's choice could go by. */
export const decidingVariables = (env: Variables): string[] =>
  ['ROBOTS_ENV', ...STAGE_VARIABLES, ...platformVariables(env)].filter((name) => env[name] !== undefined)
