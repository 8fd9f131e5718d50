import { type Reply, type Visit, visitOf } from './http.js'

/** The parts of Node's `IncomingMessage` that we read. Express and Connect keep the whole URL in `originalUrl`. */
interface NodeRequest {
  method?: string
  url?: string
  originalUrl?: string
  headers: Record<string, string | string[] | undefined>
}

interface NodeResponse {
  writeHead(status: number, headers: Reply['headers']): unknown
  end(body?: string): unknown
}

export function readNodeRequest({ method, url, originalUrl, headers }: NodeRequest, trustProxy?: boolean): Visit {
  // HTTP/2 has :authority in place of Host.
  const header = (name: string): string | undefined =>
    (headers[name] ?? (name === 'host' ? headers[':authority'] : undefined))?.toString()
  return visitOf(method ?? 'GET', originalUrl ?? url ?? '/', header, trustProxy)
}

export function sendReply(response: NodeResponse, { status, headers, body }: Reply): void {
  response.writeHead(status, headers)
  response.end(body)
}
