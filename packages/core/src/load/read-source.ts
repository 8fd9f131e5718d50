import { createReadStream } from 'node:fs'
import { mistake } from '../diagnostics/diagnostic.js'
import { RobotsError } from '../diagnostics/error.js'
import { quote, reasonOf } from '../diagnostics/text.js'
import { whyUnreadable } from '../lint/unreadable.js'
import { webUrl } from '../protocol/encoding.js'
import { MAX_INPUT_BYTES } from '../protocol/limits.js'

export interface Source {
  /** The file's path, or the URL that was asked for. */
  name: string
  text: string
  /** For a URL, how the last answer came. */
  http?: { status: number; contentType: string; redirects: string[] }
}

/** Crawlers follow this many, then take the file as missing (RFC 9309 §2.3.1.2). */
export const MOST_REDIRECTS = 5
const FETCH_SECONDS = 10

export function unreadableInput(name: string, reason: string, hint: string): RobotsError {
  return new RobotsError([mistake('input-unreadable', `${quote(name)} ${reason}`, hint)])
}

/** A file, or the robots.txt of a URL's site, whatever the server answers. */
export async function readSource(given: string): Promise<Source> {
  const url = webUrl(given.trim())
  try {
    return url ? await fetchSource(url) : { name: given, text: await readCapped(createReadStream(given)) }
  } catch (error) {
    const { name, code, cause } = error as NodeJS.ErrnoException
    const reason =
      name === 'TimeoutError'
        ? `no full answer came in ${FETCH_SECONDS} seconds`
        : code === 'ENOENT'
          ? 'there is no such file'
          : reasonOf(cause ?? error)
    throw unreadableInput(
      url ? withoutLogin(url).href : given,
      `could not be read: ${reason}.`,
      'Give the path of a robots.txt, or a URL that starts with https://.',
    )
  }
}

/** The same, for commands that have no use for anything but a robots.txt. */
export async function readRobots(given: string): Promise<Source> {
  const source = await readSource(given)
  const status = source.http?.status ?? 200
  if (status >= 300)
    throw unreadableInput(source.name, `answers with ${status}.`, '"robotsmith check" says what crawlers make of that.')
  const unreadable = whyUnreadable(source.text)
  if (unreadable) throw unreadableInput(source.name, `could not be read. ${unreadable.message}`, unreadable.hint)
  return source
}

const withoutLogin = (url: URL): URL => new URL(url.pathname + url.search, url.origin)

async function fetchSource(given: URL): Promise<Source> {
  // Any page stands for its site. Crawlers have no login, so neither do we.
  const first = /\.txt$/i.test(given.pathname) ? withoutLogin(given) : new URL('/robots.txt', given.origin)
  const signal = AbortSignal.timeout(FETCH_SECONDS * 1000)
  const redirects: string[] = []
  for (let url = first; ; ) {
    const response = await fetch(url, { redirect: 'manual', signal, headers: { 'user-agent': 'robotsmith' } })
    const { status, headers, body, ok } = response
    const location = status >= 300 && status < 400 && headers.get('location')
    const next = location && URL.canParse(location, url) ? webUrl(new URL(location, url).href) : undefined
    if (!ok) await body?.cancel()
    if (!next || redirects.length === MOST_REDIRECTS) {
      const text = ok && body ? await readCapped(body) : ''
      return { name: first.href, text, http: { status, contentType: headers.get('content-type') ?? '', redirects } }
    }
    redirects.push(next.href)
    url = next
  }
}

async function readCapped(stream: AsyncIterable<Uint8Array>): Promise<string> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of stream) {
    size += chunk.length
    if (size > MAX_INPUT_BYTES) throw new Error('it is larger than 10 MiB')
    chunks.push(chunk)
  }
  return Buffer.concat(chunks).toString()
}
