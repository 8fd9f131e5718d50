import type { IncomingMessage, ServerResponse } from 'node:http'
import { RobotsError } from '@robotsmith/core/diagnostics'
import { PRODUCTION } from '@robotsmith/core/environment'
import { basePath } from '@robotsmith/core/generate'
import { closedText } from '@robotsmith/core/policy'
import { hostName, type IndexingRule, isLoopback, signatureOf } from '@robotsmith/core/protocol'
import { readNodeRequest, TEXT_HEADERS } from '@robotsmith/core/runtime'
import { addRules, type NodeMiddleware } from '../server/node-middleware.js'
import { logOf, type Site } from '../site/site.js'
import { POLL_MS, sendEvents } from './events.js'
import { INSPECTOR_PATH, sendInspector } from './inspector/page.js'
import { LivePreview } from './live-preview.js'
import { type DevSite, type Preview, sentRules } from './preview.js'
import { rulesAt } from './rules-at.js'

export interface DevServer {
  /** Answers our paths, and adds production's indexing rules to all other responses. */
  middleware: NodeMiddleware
  /** Production's indexing rules, for a server that takes no middleware. An edit that changes them asks for a restart. */
  takeRules(): Promise<IndexingRule[]>
  /** Reads the config once, so that its mistakes show at start-up. */
  start(): Promise<unknown>
  /** For owners and sitemaps that the framework keeps in memory: says that they may have changed. */
  invalidate(): void
  /** The paths that the middleware answers, at the root and under the base. */
  paths: string[]
  /** The line for the server's start-up output, given any local URL of it. */
  banner(localUrl: string): string
}

const DEV_PATHS = ['/robots.txt', INSPECTOR_PATH, `${INSPECTOR_PATH}/`]
const MOST_FORM_BYTES = 2 ** 20

const rulesOf = ({ generated }: Preview): IndexingRule[] => generated?.file.environment.indexing ?? []

export function createDevServer(site: DevSite): DevServer {
  const live = new LivePreview(site)
  const base = basePath(site.base).slice(0, -1)
  let restartTimer: NodeJS.Timeout | undefined
  let taken: IndexingRule[] | undefined

  const answer = async (
    request: IncomingMessage,
    response: ServerResponse,
    isFile: boolean,
    query: URLSearchParams,
  ): Promise<void> => {
    if (!isLocal(request))
      return isFile
        ? sendText(response, closedText())
        : sendText(response, 'The inspector answers only on localhost.\n', 403)
    if (isFile) return sendFile(response, await live.current(), query)
    if (query.has('events')) return void sendEvents(response, live).catch(() => response.destroy())
    if (request.method !== 'POST') return sendInspector(response, await live.current(), query, taken)
    const form = await readForm(request)
    if (!form) return sendText(response, 'The URLs are over 1 MiB. Test fewer at once.\n', 413)
    // An open page asks after each run, so its request must not start another.
    return sendInspector(response, await live.recent(), form, taken)
  }
  const takeRules = async (): Promise<IndexingRule[]> => {
    const preview = await live.current()
    taken = preview.generated ? sentRules(preview.generated, PRODUCTION) : []
    clearInterval(restartTimer)
    restartTimer = askForRestarts(site, live, rulesOf(preview))
    return rulesOf(preview)
  }
  const middleware: NodeMiddleware = (request, response, next) => {
    const [path = '', ...rest] = (request.url ?? '').split('?')
    if (DEV_PATHS.some((own) => path === own || path === base + own))
      answer(request, response, path.endsWith('.txt'), new URLSearchParams(rest.join('?'))).catch(next)
    else
      live
        .forPage()
        .then((preview) => addRules(response, rulesAt(rulesOf(preview), readNodeRequest(request))))
        .then(() => next(), next)
  }
  return {
    middleware,
    takeRules,
    start: live.current,
    invalidate: () => live.invalidate(),
    paths: DEV_PATHS,
    banner: (localUrl) => `robots.txt inspector: ${new URL(INSPECTOR_PATH, localUrl)}`,
  }
}

/** Prints a line for each edit that takes the indexing rules away from those that the server has. */
function askForRestarts(site: Site, live: LivePreview, delivered: IndexingRule[]): NodeJS.Timeout {
  const inUse = signatureOf(delivered)
  let last = inUse
  const compare = (preview: Preview): void => {
    const now = signatureOf(rulesOf(preview))
    if (now !== last && now !== inUse)
      logOf(site).warn('The indexing rules have changed. Restart the dev server to get the new X-Robots-Tag headers.')
    last = now
  }
  // An error that is not the config's own shows at /robots.txt.
  return setInterval(() => live.sinceLastEdit().then(compare, () => {}), POLL_MS).unref()
}

/** The inspector posts its form, since a list of URLs can be longer than a server lets an address be. */
async function readForm(request: IncomingMessage): Promise<URLSearchParams | undefined> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of request) {
    size += chunk.length
    if (size <= MOST_FORM_BYTES) chunks.push(chunk)
  }
  return size <= MOST_FORM_BYTES ? new URLSearchParams(Buffer.concat(chunks).toString()) : undefined
}

/** A tunnel shows in `Host`, or, where it rewrites that, in the headers that it adds. */
function isLocal({ headers }: IncomingMessage): boolean {
  const forwarded = [...(headers.forwarded ?? '').matchAll(/host="?([^;,"]+)/gi)].map(([, host]) => host)
  const hosts = [headers.host, ...(headers['x-forwarded-host']?.toString().split(',') ?? []), ...forwarded]
  return hosts.every((host) => isLoopback(hostName(host ?? '') ?? ''))
}

function sendFile(response: ServerResponse, { generated, errors }: Preview, query: URLSearchParams): void {
  try {
    // No config has worked yet.
    if (!generated) throw new RobotsError(errors)
    sendText(response, generated.inEnvironment(query.get('env') || PRODUCTION).file.text)
  } catch (error) {
    if (!(error instanceof RobotsError)) throw error
    sendText(response, `${error.message}\n`, generated ? 400 : 503)
  }
}

function sendText(response: ServerResponse, text: string, status = 200): void {
  response.writeHead(status, { ...TEXT_HEADERS, 'cache-control': 'no-store' }).end(text)
}
