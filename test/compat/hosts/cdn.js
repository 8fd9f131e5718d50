// What the stand-in servers have in common.
import { readFileSync, statSync } from 'node:fs'
import { createServer } from 'node:http'
import { extname, join } from 'node:path'

const TYPES = { '.html': 'text/html; charset=utf-8', '.txt': 'text/plain; charset=utf-8', '.pdf': 'application/pdf' }

export const isFile = (path) => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false
export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'))

/** The file that a CDN has for a URL's path, if any. */
export const findFile = (folder, path) =>
  [path, `${path}.html`, `${path}/index.html`].map((name) => join(folder, name)).find(isFile)

export const fileResponse = (file, { status, headers } = {}) =>
  new Response(readFileSync(file), {
    status,
    headers: { 'content-type': TYPES[extname(file)] ?? 'application/octet-stream', ...headers },
  })

/** Serves GET requests on loopback. `answer` gives a Response, or nothing if it has written to Node's own. */
export function listen(answer, port = process.env.PORT) {
  return createServer(async (incoming, outgoing) => {
    try {
      const request = new Request(`https://${incoming.headers.host}${incoming.url}`, { headers: incoming.headers })
      const response = await answer(request, incoming, outgoing)
      if (!response) return
      const body = Buffer.from(await response.arrayBuffer())
      outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(body)
    } catch (error) {
      console.error(error)
      outgoing.writeHead(502).end()
    }
  }).listen(port, '127.0.0.1')
}
