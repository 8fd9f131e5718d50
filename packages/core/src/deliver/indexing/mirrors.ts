// A static site can mark one host only through its platform.
import type { HeadersFlavour } from '../../environment/platforms.js'
import type { IndexingRule } from '../../protocol/indexing.js'
import type { Refusal } from './planner.js'
import { vercelMirrorAdvice } from './vercel-advice.js'

/** Cloudflare's `_headers` can name a host, and Netlify's can't. */
export const isOnCloudflare = (host: string, flavour: HeadersFlavour | undefined): boolean =>
  flavour ? flavour === 'cloudflare' : /(^|\.)(pages|workers)\.dev$/.test(host)

/** How to mark a mirror where `_headers` can't. */
export function mirrorAdvice(rule: IndexingRule, flavour: HeadersFlavour | undefined): Refusal {
  const { host = '' } = rule
  const reason = "a built file is the same on every host, so only the platform's own config can mark this one"
  if (flavour === 'vercel' || (!flavour && host.endsWith('vercel.app')))
    return { reason, fix: vercelMirrorAdvice(rule) }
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
