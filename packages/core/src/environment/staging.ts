// Signs of a staging deployment, where no platform tells it from production.

const WORDS = ['staging', 'stage', 'stg', 'preprod', 'pre-prod', 'preproduction', 'preview', 'qa', 'uat']

/** Variables in which teams name their environment, and those that frameworks pass on to the browser. */
export const STAGE_VARIABLES = ['', 'NEXT_PUBLIC_', 'VITE_', 'PUBLIC_'].flatMap((prefix) =>
  ['APP_ENV', 'NODE_ENV', 'ENVIRONMENT', 'DEPLOY_ENV', 'STAGE', 'NUXT_SITE_ENV'].map((name) => prefix + name),
)

/** The environment that a staging word stands for. Any other text says nothing: developers' machines have such values. */
export function environmentOfWord(text: string | undefined, names: ReadonlyMap<string, string>): string | undefined {
  const word = String(text).trim().toLowerCase()
  return WORDS.includes(word) ? (names.get(word) ?? 'staging') : undefined
}

/** The last two labels are the site's own name, as in stage.example, and "link-preview" is no staging word. */
export const isStagingNamed = (host: string): boolean =>
  host
    .split('.')
    .slice(0, -2)
    .some((label) => WORDS.includes(label) || /(^|-)(staging|stg|preprod|uat)(-|$)/.test(label))

/** Whether a request's host is a staging copy of the site at `siteHost`. */
export function isStagingCopy(host: string, siteHost: string): boolean {
  const domain = siteHost.replace(/^www\./, '')
  if (host === siteHost || host.replace(/^www\./, '') === domain) return false
  return isStagingNamed(host) || (/^(dev|test)\./.test(host) && host.endsWith(`.${domain}`))
}
