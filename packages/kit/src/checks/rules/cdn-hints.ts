import { type Diagnostic, finding, quote } from '@robotsmith/core/diagnostics'
import { type Diff, isSame } from '@robotsmith/core/diff'
import type { RobotsInput } from '../../input/read-input.js'

/** The headers in which CDNs say whether a response came from their cache. The last is RFC 9211's. */
const CACHE_HEADERS = ['cf-cache-status', 'x-vercel-cache', 'x-cache', 'cdn-cache', 'cache-status']

// https://developers.cloudflare.com/bots/additional-configurations/managed-robots-txt/
// https://blog.cloudflare.com/bot-preference-sync/
const MANAGED_MARK = /^#.{0,20}Cloudflare (Managed|Bot Preference Sync)/im
const MANAGED_SIGNAL = /^content-signal: *search=yes, *ai-train=no/im

function isManaged({ text, http }: RobotsInput, wanted: string): boolean {
  const isAdded = (pattern: RegExp): boolean => pattern.test(text) && !pattern.test(wanted)
  const isCloudflare = http?.headers.has('cf-ray') || /cloudflare/i.test(http?.headers.get('server') ?? '')
  return isAdded(MANAGED_MARK) || (isCloudflare && isAdded(MANAGED_SIGNAL))
}

const settingIn = ({ text }: RobotsInput): string =>
  /Bot Preference Sync/i.test(text) ? "Cloudflare's Bot Preference Sync" : "Cloudflare's managed robots.txt"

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
  if (!isManaged(served, wanted) || !isSame({ ...changes, directives })) return undefined
  return finding(
    'cloudflare-managed',
    `${settingIn(served)} has put its own text in front of yours. Every crawler may still fetch just what the config says.`,
    'To serve only your file, turn that setting off in Cloudflare.',
  )
}

/** What stands between the site and its crawlers, where the response shows it. `wanted` is the config's text. */
export function whyServedDiffers(served: RobotsInput, wanted: string): string | undefined {
  const headers = served.http?.headers ?? new Headers()
  if (isManaged(served, wanted))
    return `${settingIn(served)} has put its own text in front of yours. It blocks AI crawlers, and its "Allow: /" cancels a "Disallow: /". To serve only your file, turn that setting off in Cloudflare.`

  const hit = CACHE_HEADERS.find((name) => /(^|[^a-z]|refresh)(hit|stale|updating)/i.test(headers.get(name) ?? ''))
  const sign = hit ?? (Number(headers.get('age')) > 0 ? 'age' : undefined)
  if (!sign) return undefined
  return `The response came from a CDN's cache (${quote(`${sign}: ${headers.get(sign)}`)}), and may be an old copy. Purge /robots.txt there, and if it still differs, check which environment this deployment was built for.`
}
