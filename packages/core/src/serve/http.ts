export interface Body {
  bytes: Uint8Array<ArrayBuffer>
  etag: string
}

const TEXT = { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff' }

export async function bodyOf(text: string): Promise<Body> {
  const bytes = new TextEncoder().encode(text)
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes), 0, 12)
  return { bytes, etag: `"${[...digest].map((byte) => byte.toString(16).padStart(2, '0')).join('')}"` }
}

export function fileResponse(request: Request, { bytes, etag }: Body, trustsProxy = false): Response {
  const caching = { etag, 'cache-control': 'public, max-age=300', ...(trustsProxy && { vary: 'X-Forwarded-Host' }) }
  const held = (request.headers.get('if-none-match') ?? '').split(',').map((tag) => tag.trim().replace(/^W\//, ''))
  if (held.includes(etag) || held.includes('*')) return new Response(null, { status: 304, headers: caching })
  return new Response(request.method === 'HEAD' ? null : bytes, { headers: { ...TEXT, ...caching } })
}

export const methodNotAllowed = (): Response => new Response(null, { status: 405, headers: { allow: 'GET, HEAD' } })

/** Crawlers take a 503 as "come back later", and a 404 as "crawl everything". */
export function unavailable(request: Request): Response {
  const headers = { ...TEXT, 'cache-control': 'no-store', 'retry-after': '300' }
  return new Response(request.method === 'HEAD' ? null : '# Unavailable. The server log says why.\n', {
    status: 503,
    headers,
  })
}
