// The words and names that teams give to a staging deployment.

/** These mean staging even as a part of a longer name, which "stage" and "preview" often don't. */
export const SURE_WORDS = ['staging', 'stg', 'uat', 'preprod']
const WORDS = [...SURE_WORDS, 'stage', 'pre-prod', 'preproduction', 'preview', 'qa', 'acceptance']

/** Variables in which teams name their environment, and those that frameworks pass on to the browser. */
export const STAGE_VARIABLES = ['', 'NEXT_PUBLIC_', 'VITE_', 'PUBLIC_'].flatMap((prefix) =>
  ['APP_ENV', 'NODE_ENV', 'ENVIRONMENT', 'DEPLOY_ENV', 'STAGE', 'NUXT_SITE_ENV'].map((name) => prefix + name),
)

export const isStagingWord = (text: string | undefined): boolean => WORDS.includes(String(text).trim().toLowerCase())

export const DEVELOP_WORDS = ['dev', 'develop', 'development']

/** A feature branch such as fix/staging-banner is none, so that ordinary CI is left as it is. */
export function isDevelopmentBranch(name: string): boolean {
  const branch = name.toLowerCase()
  const hasSureWord = !branch.includes('/') && branch.split('-').some((word) => SURE_WORDS.includes(word))
  return hasSureWord || isStagingWord(branch) || [...DEVELOP_WORDS, 'next'].includes(branch)
}

/** The environment that a staging word stands for. Any other text says nothing: developers' machines have such values. */
export const environmentOfWord = (text: string, names: ReadonlyMap<string, string>): string | undefined =>
  isStagingWord(text) ? (names.get(text.trim().toLowerCase()) ?? 'staging') : undefined

/** The words of a name such as "Deploy (pre-prod)" or "deployStaging2", in lower case. */
export const wordsIn = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/(?<![a-z])(pre|non)[-_ ]?prod(uction)?/g, '$1prod')
    .split(/[^\p{L}]+/u)

/** A registered domain: the last two labels, or three where a country sells names under one, as in co.uk. */
const REGISTERED_DOMAIN =
  /(?<![^.])[^.]+\.((ac|asn|biz|com?|edu|firm|gen|go[bv]?|gouv|govt|gv|id|info|ltd|me|net?|nhs|nom|org?|plc|sch)\.[a-z]{2}|[^.]+)\.?$/

/** The registered domain is the site's own name, as in stage.example, and "link-preview" is no staging word. */
export const isStagingNamed = (host: string, words = WORDS): boolean =>
  host.includes('.') &&
  host
    .replace(REGISTERED_DOMAIN, '')
    .split('.')
    .some((label) => words.includes(label) || label.split('-').some((word) => SURE_WORDS.includes(word)))

/**
 * Whether a request's host is a staging copy of the site. Only the sure words count against a platform's word, or where
 * the site's own address is unknown: qa. is also Qatar.
 */
export function isStagingCopy(host: string, siteHost: string | undefined, isProduction: boolean): boolean {
  const domain = siteHost?.replace(/^www\./, '')
  if (host.replace(/^www\./, '') === domain) return false
  if (isProduction || !domain) return isStagingNamed(host, SURE_WORDS)
  return isStagingNamed(host) || (/^(dev|test)\./.test(host) && host.endsWith(`.${domain}`))
}
