import type { ServerResponse } from 'node:http'
import type { Server } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import type { LivePreview } from './live-preview.js'
import type { Preview } from './preview.js'

export const POLL_MS = 250

/** Tells an open inspector of each save and of each run of the config, by server-sent events. The page then asks again. */
export async function sendEvents(response: ServerResponse, live: LivePreview): Promise<void> {
  // Without no-transform, Next holds the events back to compress them.
  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store, no-transform' })
  const { server } = response.req.socket as { server?: Server }
  let told: Preview | undefined
  let toldEdits = ''
  // A server that is closing waits for an open connection.
  while (!response.destroyed && server?.listening !== false) {
    const [preview, edits] = [live.last, live.edits()]
    // The page hears of each edit before the config runs, since that may take long.
    if (edits && edits !== toldEdits) response.write('data: edited\n\n')
    else live.recent().catch(() => response.destroy())
    // Next's proxy drops a connection that is silent.
    response.write(preview === told ? ':\n\n' : 'data: ran\n\n')
    told = preview
    toldEdits = edits
    await sleep(POLL_MS, undefined, { ref: false })
  }
  response.destroy()
}
