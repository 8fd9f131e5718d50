import { rememberingRecent } from '../collections.js'
import { pathOf } from '../protocol/encoding.js'
import { hostName } from '../protocol/hosts.js'

/** What we read of a request, whichever server it came through. */
export interface Visit {
  method: string
  /** With the query, encoded. */
  path: string
  /** The domain that was asked for, if it is one. */
  host: string | undefined
  header(name: string): string | null | undefined
}

export interface Reply {
  status: number
  headers: Record<string, string>
  body?: string
}

export const TEXT_HEADERS = { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff' }

export const hostOf = rememberingRecent(hostName)

export function visitOf(method: string, url: string, header: Visit['header'], trustProxy?: boolean): Visit {
  const forwarded = trustProxy ? header('x-forwarded-host')?.split(',')[0] : undefined
  // Servers put "localhost" in the URL, so the header comes first.
  const host = hostOf(forwarded || header('host') || url.split('/', 3)[2] || '')
  return { method, path: pathOf(url), host, header }
}

export const readRequest = ({ method, url, headers }: Request, trustProxy?: boolean): Visit =>
  visitOf(method, url, (name) => headers.get(name), trustProxy)

export const toResponse = ({ status, headers, body }: Reply): Response => new Response(body, { status, headers })

export const isForFile = ({ path }: Visit): boolean => path === '/robots.txt' || path.startsWith('/robots.txt?')

export async function etagOf(text: string): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text)), 0, 12)
  return `"${[...digest].map((byte) => byte.toString(16).padStart(2, '0')).join('')}"`
}

export function fileReply(visit: Visit, text: string, etag: string, trustProxy?: boolean): Reply {
  const caching = { etag, 'cache-control': 'public, max-age=300', ...(trustProxy && { vary: 'X-Forwarded-Host' }) }
  const held = (visit.header('if-none-match') ?? '').split(',').map((tag) => tag.trim().replace(/^W\//, ''))
  if (held.includes(etag) || held.includes('*')) return { status: 304, headers: caching }
  return textReply(visit, 200, text, caching)
}

export function textReply({ method }: Visit, status: number, text: string, headers: Reply['headers']): Reply {
  return { status, headers: { ...TEXT_HEADERS, ...headers }, body: method === 'HEAD' ? undefined : text }
}

/** Crawlers take a 503 as "come back later", and a 404 as "crawl everything". */
export const unavailable = (visit: Visit): Reply =>
  textReply(visit, 503, '# Unavailable. The server log says why.\n', {
    'cache-control': 'no-store',
    'retry-after': '300',
  })
