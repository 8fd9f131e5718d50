import { createReadStream } from 'node:fs'
import { errorOf, quote, type RobotsError } from '@robotsmith/core/diagnostics'
import { whyUnreadable } from '@robotsmith/core/lint'
import { MAX_INPUT_BYTES, webUrl } from '@robotsmith/core/protocol'
import { type Fetched, fetchUrl, readCapped, whyFailed, withoutLogin } from './fetch-url.js'

export interface RobotsInput {
  /** The file's path, or the URL that was asked for. */
  name: string
  text: string
  /** For a URL, how the last response came. */
  http?: Fetched
}

export function unreadableInput(name: string, reason: string, hint: string): RobotsError {
  return errorOf('input-unreadable', `${quote(name)} ${reason}`, hint)
}

/** A file, or the robots.txt of a URL's site, whatever the server answers. */
export async function readFileOrUrl(given: string): Promise<RobotsInput> {
  const url = webUrl(given.trim())
  try {
    if (url) return await fetchRobots(url)
    return { name: given, text: (await readCapped(createReadStream(given), MAX_INPUT_BYTES)).toString() }
  } catch (error) {
    const reason = (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'there is no such file' : whyFailed(error)
    throw unreadableInput(
      url ? withoutLogin(url).href : given,
      `could not be read: ${reason}.`,
      url
        ? 'Check the address, and that its server is running.'
        : 'Give the path of a robots.txt, or a URL that starts with https:// or http://.',
    )
  }
}

/** The same, for commands that have no use for anything but a robots.txt. */
export async function readRobots(given: string): Promise<RobotsInput> {
  const source = await readFileOrUrl(given)
  const status = source.http?.status ?? 200
  if (status >= 300)
    throw unreadableInput(source.name, `answers with ${status}.`, '"robotsmith check" says what crawlers make of that.')
  const unreadable = whyUnreadable(source.text)
  if (unreadable) throw unreadableInput(source.name, `could not be read. ${unreadable.message}`, unreadable.hint)
  return source
}

async function fetchRobots(given: URL): Promise<RobotsInput> {
  // Any page stands for its site.
  const first = /\.txt$/i.test(given.pathname) ? withoutLogin(given) : new URL('/robots.txt', given.origin)
  const http = await fetchUrl(first, { limit: MAX_INPUT_BYTES, follow: withoutLogin })
  return { name: first.href, text: http.body?.toString() ?? '', http }
}
