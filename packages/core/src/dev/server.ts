import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Site } from '../build/adapter.js'
import { type Channel, deliver } from '../build/planner.js'
import { RobotsError } from '../diagnostics/error.js'
import { PRODUCTION } from '../environment/evidence.js'
import { knownName } from '../environment/told.js'
import { makeFile } from '../generate/file.js'
import { environmentOf } from '../generate/generate.js'
import { basePath } from '../generate/sitemaps.js'
import { addRules } from '../node-server/middleware.js'
import { closedText } from '../policy/compile.js'
import { isLoopback } from '../protocol/encoding.js'
import { hostName } from '../protocol/hosts.js'
import { indexingMatcher, isForHost } from '../protocol/indexing.js'
import { readNodeRequest } from '../runtime/node-http.js'
import { INSPECTOR_PATH, inspectorPage, type Preview } from './inspector/page.js'
import { previewer } from './preview.js'

export type Middleware = (request: IncomingMessage, response: ServerResponse, next: (error?: unknown) => void) => void

export interface DevServer {
  /** Answers our paths, and adds production's indexing rules to all other answers. */
  middleware: Middleware
  /** Hands production's indexing rules, as they are now, to a server that takes no middleware. */
  deliverTo(channel: Channel): Promise<void>
  /** Reads the config once, so that its mistakes show at start-up. */
  start(): Promise<unknown>
  /** The paths that the middleware answers, at the root and under the base. */
  paths: string[]
  /** The line for the server's start-up output, given any local URL of it. */
  banner(localUrl: string): string
}

const DEV_PATHS = ['/robots.txt', INSPECTOR_PATH, `${INSPECTOR_PATH}/`]

export function createDevServer(site: Site): DevServer {
  const preview = previewer(site)
  let latest: Promise<Preview> | undefined
  const base = basePath(site.base).slice(0, -1)

  const reply = async (request: IncomingMessage, path: string, query: URLSearchParams): Promise<Response> => {
    const isFile = path.endsWith('.txt')
    if (isLocal(request)) return (isFile ? fileReply : inspectorPage)(await preview(), query)
    if (isFile) return textReply(closedText())
    return textReply('The inspector answers only on localhost.\n', 403)
  }
  const markPage = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const visit = readNodeRequest(request)
    // A page's scripts and images go by the config that the page was marked with.
    const isPage = (visit.header('sec-fetch-dest') ?? 'document') === 'document'
    if (isPage || !latest) latest = preview()
    const rules = (await latest).generated?.file.environment.indexing ?? []
    addRules(
      response,
      indexingMatcher(rules)(visit.path).filter((rule) => isForHost(rule, visit.host)),
    )
  }
  const deliverTo = async (channel: Channel): Promise<void> => {
    const rules = (await preview()).generated?.file.environment.indexing ?? []
    deliver(
      rules.map((rule) => ({ rule, target: 'server', files: [] })),
      [channel],
    )
  }
  const middleware: Middleware = (request, response, next) => {
    const [path = '', ...query] = (request.url ?? '').split('?')
    if (!DEV_PATHS.some((own) => path === own || path === base + own))
      return void markPage(request, response).then(() => next(), next)
    reply(request, path, new URLSearchParams(query.join('?')))
      .then(async (given) => {
        response.writeHead(given.status, Object.fromEntries(given.headers)).end(await given.text())
      })
      .catch(next)
  }
  const banner = (localUrl: string): string => `robots.txt inspector: ${new URL(INSPECTOR_PATH, localUrl)}`
  return { middleware, start: preview, deliverTo, paths: DEV_PATHS, banner }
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
    return textReply(makeFile(environmentOf(generated.config, name), generated.facts).text)
  } catch (error) {
    if (!(error instanceof RobotsError)) throw error
    return textReply(`${error.message}\n`, 400)
  }
}

function textReply(text: string, status = 200): Response {
  const headers = {
    'content-type': 'text/plain; charset=utf-8',
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
  }
  return new Response(text, { status, headers })
}
