import { type Diagnostic, finding, quote } from '@robotsmith/core/diagnostics'
import { type Diff, isSame } from '@robotsmith/core/diff'
import type { RobotsInput } from '../../input/read-input.js'

/** The headers in which CDNs say whether a response came from their cache. The last is RFC 9211's. */
const CACHE_HEADERS = ['cf-cache-status', 'x-vercel-cache', 'x-cache', 'cdn-cache', 'cache-status']

// https://developers.cloudflare.com/bots/additional-configurations/managed-robots-txt/
// https://blog.cloudflare.com/bot-preference-sync/
const MANAGED_MARK = /^#.{0,20}Cloudflare (Managed|Bot Preference Sync)/im
const MANAGED_SIGNAL = /^content-signal: *search=yes, *ai-train=no/im

const TURN_OFF = 'To serve only your file, turn that setting off in Cloudflare.'

/** Says which of Cloudflare's settings has added to the file, if one has. */
function managedTextNote({ text, http }: RobotsInput, wanted: string): string | undefined {
  const isAdded = (pattern: RegExp): boolean => pattern.test(text) && !pattern.test(wanted)
  const isCloudflare = http?.headers.has('cf-ray') || /cloudflare/i.test(http?.headers.get('server') ?? '')
  if (!isAdded(MANAGED_MARK) && !(isCloudflare && isAdded(MANAGED_SIGNAL))) return undefined
  const setting = /Bot Preference Sync/i.test(text) ? 'Bot Preference Sync' : 'managed robots.txt'
  return `Cloudflare's ${setting} has put its own text in front of yours.`
}

/** The note for a file that differs from the config's only by a signal of Cloudflare's that the config doesn't deny. */
export function harmlessManagedText(served: RobotsInput, wanted: string, changes: Diff): Diagnostic | undefined {
  const own = (wanted.match(/^content-signal:.*/gim) ?? []).join()
  const isDenied = (line: string): boolean =>
    [...line.matchAll(/([\w-]+)=(yes|no)/g)].some(([, use, value]) =>
      own.includes(`${use}=${value === 'no' ? 'yes' : 'no'}`),
    )
  const directives = changes.directives.filter(
    ({ change, text }) => change === 'removed' || !/^content-signal:/i.test(text) || isDenied(text),
  )
  const note = managedTextNote(served, wanted)
  if (!note || !isSame({ ...changes, directives })) return undefined
  return finding('cloudflare-managed', `${note} Every crawler may still fetch just what the config says.`, TURN_OFF)
}

/** What stands between the site and its crawlers, where the response shows it. `wanted` is the config's text. */
export function whyServedDiffers(served: RobotsInput, wanted: string): string | undefined {
  const headers = served.http?.headers ?? new Headers()
  const note = managedTextNote(served, wanted)
  if (note) return `${note} It blocks AI crawlers, and its "Allow: /" cancels a "Disallow: /". ${TURN_OFF}`

  const hit = CACHE_HEADERS.find((name) => /(^|[^a-z]|refresh)(hit|stale|updating)/i.test(headers.get(name) ?? ''))
  const sign = hit ?? (Number(headers.get('age')) > 0 ? 'age' : undefined)
  if (!sign) return undefined
  return `The response came from a CDN's cache (${quote(`${sign}: ${headers.get(sign)}`)}), and may be an old copy. Purge /robots.txt there, and if it still differs, check which environment this deployment was built for.`
}
