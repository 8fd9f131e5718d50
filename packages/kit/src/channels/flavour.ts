import { join } from 'node:path'
import { isOn, PLATFORMS, reader, type Variables } from '@robotsmith/core/environment'
import { findInRepository } from '../files/paths.js'
import { dependenciesIn } from '../files/settings.js'

export type HeadersFlavour = 'netlify' | 'cloudflare' | 'vercel' | 'none'

/** By the variable that marks a platform. */
const FLAVOURS: Record<string, HeadersFlavour> = {
  VERCEL: 'vercel',
  NETLIFY: 'netlify',
  NETLIFY_LOCAL: 'netlify',
  CF_PAGES: 'cloudflare',
  WORKERS_CI: 'cloudflare',
  RENDER: 'none',
}

/** Whose rules for a static site's headers apply, if the platform of this build is known. */
export function flavourIn(env: Variables): HeadersFlavour | undefined {
  const read = reader(env)
  const marker = Object.keys(FLAVOURS).find((name) => isOn(read(name)))
  if (marker) return FLAVOURS[marker]
  // A build that is shared, as one in CI is, may be uploaded to any platform. VERCEL_ENV is also set by hand.
  const isOnOther = PLATFORMS.some(
    ({ name, sharesBuilds, report }) => name !== 'Vercel' && !sharesBuilds && report(read),
  )
  return isOnOther ? 'none' : undefined
}

/** Wrangler is the tool that uploads a site to Cloudflare from a build elsewhere. */
export const usesWrangler = (root: string): boolean =>
  findInRepository(root, 'wrangler.toml', 'wrangler.json', 'wrangler.jsonc') !== undefined ||
  dependenciesIn(join(root, 'package.json')).includes('wrangler')
