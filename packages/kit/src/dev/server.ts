import type { IncomingMessage, ServerResponse } from 'node:http'
import { RobotsError } from '@robotsmith/core/diagnostics'
import { knownName, PRODUCTION } from '@robotsmith/core/environment'
import { basePath, environmentOf, makeFile } from '@robotsmith/core/generate'
import { closedText } from '@robotsmith/core/policy'
import {
  hostName,
  type IndexingRule,
  indexingMatcher,
  isForHost,
  isLoopback,
  signatureOf,
} from '@robotsmith/core/protocol'
import { readNodeRequest, TEXT_HEADERS } from '@robotsmith/core/runtime'
import { addRules, type NodeMiddleware } from '../server/node-middleware.js'
import type { Site } from '../site/site.js'
import { logOf } from '../site/site.js'
import { POLL_MS, sendEvents } from './events.js'
import { INSPECTOR_PATH, inspectorPage } from './inspector/page.js'
import { LivePreview } from './live-preview.js'
import { type DevSite, type Preview, sentRules } from './preview.js'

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
  const matchers = new WeakMap<Preview, ReturnType<typeof indexingMatcher>>()
  let restartTimer: NodeJS.Timeout | undefined
  let taken: IndexingRule[] | undefined

  const reply = async (request: IncomingMessage, isFile: boolean, query: URLSearchParams): Promise<Response> => {
    if (!isLocal(request))
      return isFile ? textReply(closedText()) : textReply('The inspector answers only on localhost.\n', 403)
    if (isFile) return fileReply(await live.current(), query)
    const form = request.method === 'POST' ? await readForm(request) : query
    // An open page asks after each run, so its request must not start another.
    const preview = request.method === 'POST' ? live.recent : live.current
    return form
      ? inspectorPage(await preview(), form, taken)
      : textReply('The URLs are over 1 MiB. Test fewer at once.\n', 413)
  }
  const markPage = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const { path, host } = readNodeRequest(request)
    const preview = await live.forPage()
    const rulesAt = matchers.get(preview) ?? indexingMatcher(rulesOf(preview))
    matchers.set(preview, rulesAt)
    addRules(
      response,
      rulesAt(path).filter((rule) => isForHost(rule, host)),
    )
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
    if (!DEV_PATHS.some((own) => path === own || path === base + own))
      return void markPage(request, response).then(() => next(), next)
    const [isFile, query] = [path.endsWith('.txt'), new URLSearchParams(rest.join('?'))]
    if (!isFile && query.has('events') && isLocal(request))
      return void sendEvents(response, live).catch(() => response.destroy())
    reply(request, isFile, query)
      .then(async (given) => {
        response.writeHead(given.status, Object.fromEntries(given.headers)).end(await given.text())
      })
      .catch(next)
  }
  return {
    middleware,
    takeRules,
    start: () => live.current(),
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

function fileReply({ generated, errors }: Preview, query: URLSearchParams): Response {
  if (!generated) return textReply(`${new RobotsError(errors).message}\n`, 503)
  try {
    const name = knownName(query.get('env') || PRODUCTION, 'The environment', generated.config)
    const file = name === PRODUCTION ? generated.file : makeFile(environmentOf(generated.config, name), generated.facts)
    return textReply(file.text)
  } catch (error) {
    if (!(error instanceof RobotsError)) throw error
    return textReply(`${error.message}\n`, 400)
  }
}

function textReply(text: string, status = 200): Response {
  const headers = { ...TEXT_HEADERS, 'cache-control': 'no-store' }
  return new Response(text, { status, headers })
}
