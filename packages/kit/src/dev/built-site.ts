// For a server that shows a finished build, such as "vite preview". Some live sites run on one, so unlike the dev server
// it gives every host the built file, and has no inspector.
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { remembering } from '@robotsmith/core/collections'
import { RobotsError } from '@robotsmith/core/diagnostics'
import { PRODUCTION } from '@robotsmith/core/environment'
import { environmentOf, type Generated, makeFile } from '@robotsmith/core/generate'
import type { IndexingRule } from '@robotsmith/core/protocol'
import { isForFile, readNodeRequest, TEXT_HEADERS } from '@robotsmith/core/runtime'
import { signed } from '../files/robots-file.js'
import { addRules, type NodeMiddleware } from '../server/node-middleware.js'
import { logOf, type Site } from '../site/site.js'
import { LivePreview } from './live-preview.js'
import { rulesAt } from './rules-at.js'

const START_DELAY_MS = 3000

/** Serves the folder's robots.txt at the root, whatever the base, and adds the build's indexing rules to other responses. */
export async function serveBuiltSite(site: Site, folder: string): Promise<NodeMiddleware> {
  // The build has printed the config's warnings.
  const live = new LivePreview({ ...site, log: { info() {}, warn() {} } })
  const rulesOf = remembering(
    (generated: Generated) => remembering((built?: string) => rulesOfBuild(site, generated, built)),
    new WeakMap(),
  )
  // The build is fine without its config, so one that is slow or broken costs only the headers.
  await Promise.race([live.current().catch(() => {}), sleep(START_DELAY_MS, undefined, { ref: false })])
  if (live.last.errors.length > 0)
    logOf(site).warn(`The preview sends no indexing rules. ${new RobotsError(live.last.errors).message}`)

  return async (request, response, next) => {
    const visit = readNodeRequest(request)
    const built = await readFile(join(folder, 'robots.txt'), 'utf8').catch(() => undefined)
    if (built !== undefined && isForFile(visit)) return response.writeHead(200, TEXT_HEADERS).end(built)
    const rules = await live
      .forPage()
      .then(({ generated }) => (generated ? rulesOf(generated)(built) : []))
      .catch(() => [])
    addRules(response, rulesAt(rules, visit))
    next()
  }
}

/** The built file tells its environment. Of several with that file, the one that this command names comes first. */
function rulesOfBuild({ options, env, mode }: Site, { config, facts }: Generated, built?: string): IndexingRule[] {
  const named = (options.environment || env.ROBOTS_ENV || mode || '').trim().toLowerCase()
  const environments = [named, PRODUCTION, ...config.environments.keys()].flatMap(
    (name) => config.environments.get(name) ?? [],
  )
  const found = environments.find((environment) => signed(makeFile(environment, facts).text) === built)
  return (found ?? environmentOf(config, PRODUCTION)).indexing
}
