// A static site can mark one host only through its platform.
import type { HeadersFlavour } from '../../environment/platforms.js'
import { findUp } from '../../load/files.js'
import { readJson } from '../../load/json.js'
import { isNoindex, readInstructions } from '../../protocol/indexing.js'
import type { Channel, Refusal } from '../planner.js'

interface VercelJson {
  headers?: { source?: string; has?: { type: string; value?: unknown }[]; headers?: { key: string; value: string }[] }[]
}

const EVERY_PATH = /^\/(\(\.\*\)|:\w+(\*|\(\.\*\)))$/

/** Cloudflare's `_headers` can name a host, and Netlify's can't. */
export const isOnCloudflare = (host: string, flavour: HeadersFlavour | undefined): boolean =>
  flavour ? flavour === 'cloudflare' : /(^|\.)(pages|workers)\.dev$/.test(host)

function platformAdvice(host: string, flavour: HeadersFlavour | undefined): Refusal {
  const reason = "a built file is the same on every host, so only the platform's own config can mark this one"
  if (flavour === 'none' || (!flavour && host.endsWith('vercel.app'))) {
    const value = host.replaceAll('.', '\\.').replace('*', '.*')
    const rule = {
      source: '/(.*)',
      has: [{ type: 'host', value }],
      headers: [{ key: 'X-Robots-Tag', value: 'noindex' }],
    }
    return { reason, fix: `Add to the "headers" list of vercel.json: ${JSON.stringify(rule)}` }
  }
  if (flavour === 'netlify' || host.endsWith('netlify.app')) {
    const line = `https://${host.replace('*', '<name>')}/* https://<your site>/:splat 301!`
    return {
      reason,
      fix: `Netlify has no header for one host. Remove this mirror, and add the line "${line}" to public/_redirects`,
    }
  }
  return {
    reason,
    fix: `Have your server send it for that host alone. In nginx: server { server_name ${host}; add_header X-Robots-Tag noindex always; … }`,
  }
}

/** The user's own vercel.json, which Vercel reads before the build. Where it has no such rule, this says what to add. */
export function platformConfigChannel(root: string, flavour: HeadersFlavour | undefined): Channel {
  const marks = (host: string): boolean => {
    const [file] = flavour && flavour !== 'none' ? [] : findUp(root, 'vercel.json')
    const isForHost = ({ type, value }: { type: string; value?: unknown }): boolean =>
      type === 'host' && typeof value === 'string' && new RegExp(`^(?:${value})$`).test(host.replace('*', 'any'))
    return ((file && readJson<VercelJson>(file).headers) || []).some(
      ({ source = '', has = [], headers = [] }) =>
        EVERY_PATH.test(source) &&
        has.length > 0 &&
        has.every(isForHost) &&
        headers.some(({ key, value }) => /^x-robots-tag$/i.test(key) && readInstructions(value).some(isNoindex)),
    )
  }
  return {
    targets: ['mirror'],
    varies: 'by-domain',
    refuses: ({ rule: { host = '' } }) => (marks(host) ? undefined : platformAdvice(host, flavour)),
  }
}
