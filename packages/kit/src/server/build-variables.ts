// A config that read a variable has the build's values in it. A server that is started with others must not pass those
// off as its own, as when staging's image is promoted and would list staging's sitemap.
import { readFileSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import { PRODUCTION, type Variables } from '@robotsmith/core/environment'
import { resolveSitemaps } from '@robotsmith/core/generate'
import { webUrl } from '@robotsmith/core/protocol'
import { reloadConfig } from '../load/reload-config.js'
import type { Prepared } from '../site/prepare.js'

/** A file without these words has no way to a variable. */
const MAY_READ_VARIABLES = /\benv\b|\brequire\b|\bimport\b(?!.*['"]robotsmith['"])|\bfrom\s*['"](?!robotsmith['"])/

/** Gives nothing if the config is the same whatever is set. Otherwise it gives the variables that hold its addresses. */
export async function variablesOfBuild(prepared: Prepared): Promise<Variables | undefined> {
  const { loaded, file } = prepared
  const addresses = addressVariables(prepared)
  if (loaded.isFunction) return addresses
  const hasAddresses = Object.keys(addresses).length > 0
  if (!hasAddresses && file.environment.access === 'public') return undefined
  return ((await changesWithVariables(prepared)) ?? hasAddresses) ? addresses : undefined
}

/** The variables that hold a host, or the start of a URL, that robots.txt publishes. So none of them is a secret. */
function addressVariables({ config, facts, options: { env, dotenv } }: Prepared): Variables {
  const urls = [...config.environments.values()].flatMap((each) => resolveSitemaps(each, facts).urls)
  const isPublished = (value = ''): boolean => {
    const start = webUrl(value.trim())?.href
    return urls.some(({ value: url }) => (start ? url.startsWith(start) : webUrl(url)?.host === value.trim()))
  }
  return Object.fromEntries(Object.entries({ ...dotenv, ...env }).filter(([, value]) => isPublished(value)))
}

/** Runs the config again as a live server that has no variables. It can't tell for one that needs some, or has no file. */
async function changesWithVariables({ site, loaded }: Prepared): Promise<boolean | undefined> {
  if (!loaded.file) return undefined
  if (!MAY_READ_VARIABLES.test(readFileSync(loaded.file, 'utf8'))) return false
  const env = { NODE_ENV: PRODUCTION, ROBOTS_ENV: PRODUCTION }
  try {
    const { config } = await reloadConfig({ root: site.root, config: loaded.file, env }, { processEnv: env })
    // A comment may well hold the time.
    return !isDeepStrictEqual({ ...config, comment: '' }, { ...loaded.config, comment: '' })
  } catch {
    return undefined
  }
}
