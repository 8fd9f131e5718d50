import { reasonOf } from '@robotsmith/core/diagnostics'
import { webUrl } from '@robotsmith/core/protocol'
import { fetchWithRobotsTags } from './robots-tags.js'

/** The last response to a request. */
export interface Fetched {
  status: number
  headers: Headers
  /** Each `X-Robots-Tag` by itself. */
  robotsTags: string[]
  /** The URLs that were followed to get it. */
  redirects: string[]
  /** The target of a redirect that was not followed. */
  leadsTo?: URL
  /** Absent unless the status is 2xx and the body was wanted. */
  body?: Buffer
}

export interface FetchOptions {
  /** The most bytes of a body, once unpacked. */
  limit: number
  /** Gives the URL to ask for a redirect's target, or nothing to stop there. */
  follow(target: URL): URL | undefined
  wantsBody?(headers: Headers): boolean
}

/** Crawlers follow this many, then take the file as missing (RFC 9309 §2.3.1.2). */
export const MOST_REDIRECTS = 5
const FETCH_SECONDS = 10

/** Crawlers have no login, so neither do we. */
export const withoutLogin = (url: URL): URL => new URL(url.origin + url.pathname + url.search)

/** Asks for a URL, within the limits of time, size and redirects. */
export async function fetchUrl(first: URL, { limit, follow, wantsBody = () => true }: FetchOptions): Promise<Fetched> {
  const signal = AbortSignal.timeout(FETCH_SECONDS * 1000)
  const redirects: string[] = []
  for (let url = first; ; ) {
    const { response, robotsTags } = await fetchWithRobotsTags(url, {
      redirect: 'manual',
      signal,
      headers: { 'user-agent': 'robotsmith' },
    })
    const { status, headers, body, ok } = response
    const answer = { status, headers, robotsTags, redirects }
    if (ok && body && wantsBody(headers)) return { ...answer, body: await readCapped(body, limit) }
    await body?.cancel()
    const location = status >= 300 && status < 400 && headers.get('location')
    const leadsTo = location ? webUrl(URL.parse(location, url)?.href ?? '') : undefined
    const next = leadsTo && redirects.length < MOST_REDIRECTS && follow(leadsTo)
    if (!next) return { ...answer, leadsTo }
    redirects.push(next.href)
    url = next
  }
}

export async function readCapped(stream: AsyncIterable<Uint8Array>, limit: number): Promise<Buffer> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of stream) {
    size += chunk.length
    if (size > limit) throw new Error(`it is larger than ${limit / 1024 / 1024} MiB`)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** Why a read failed. `fetch` itself says only "fetch failed". */
export function whyFailed(error: unknown): string {
  const { name, cause } = error as Error
  if (name === 'TimeoutError') return `no full response came in ${FETCH_SECONDS} seconds`
  // A host with several addresses fails once for each.
  return reasonOf(cause instanceof AggregateError ? cause.errors[0] : (cause ?? error))
}
