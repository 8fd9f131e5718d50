import type { ServerResponse } from 'node:http'
import type { Server } from 'node:net'
import type { LivePreview } from './live-preview.js'

const HEARTBEAT_MS = 2000

/** Tells an open inspector of each change, by server-sent events. */
export function sendEvents(response: ServerResponse, live: LivePreview): void {
  // Without no-transform, Next holds the events back to compress them.
  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store, no-transform' })
  const onChange = (): void => void response.write('data: changed\n\n')
  // Something may have changed while the page wasn't listening.
  onChange()
  const unsubscribe = live.subscribe({ onChange, isOnScreen: true })

  // Next's proxy drops a silent connection, and a server that is closing waits for an open one.
  const { server } = response.req.socket as { server?: Server }
  const heartbeat = setInterval(
    () => (server?.listening === false ? response.destroy() : response.write(':\n\n')),
    HEARTBEAT_MS,
  ).unref()
  response.once('close', () => {
    clearInterval(heartbeat)
    unsubscribe()
  })
}
