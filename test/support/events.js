import { once } from 'node:events'
import { get } from 'node:http'
import { expect, onTestFinished } from 'vitest'

/** Listens as an open inspector does. Gives a function that makes an edit and waits to be told of it. */
export async function listenForChanges({ origin }) {
  const headers = { 'accept-encoding': 'gzip' }
  const [response] = await once(get(`${origin}/__robots?events`, { headers }), 'response')
  onTestFinished(() => response.destroy())
  let text = ''
  response.on('error', () => {})
  response.on('data', (chunk) => {
    text += chunk
  })
  const told = () => expect.poll(() => text, { timeout: 30_000 }).toContain('data: ran')
  await told()
  return async (edit) => {
    text = ''
    edit()
    await told()
  }
}
