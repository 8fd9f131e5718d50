import { renameSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect } from 'vitest'
import { CLOSED, SHOP, SHOP_FILE } from '../../support/frameworks.js'
import { configOf, createSite } from '../../support/site.js'
import { outside } from '../install.js'

/** The command that runs a file of this folder. */
export const script = (name) => `node "${fileURLToPath(new URL(name, import.meta.url))}"`

/** These keep the platforms' tools from reporting, looking for updates or finding the machine's credentials. */
const OFFLINE = {
  VERCEL_TELEMETRY_DISABLED: '1',
  WRANGLER_SEND_METRICS: 'false',
  WRANGLER_SEND_ERROR_REPORTS: 'false',
  WRANGLER_HIDE_BANNER: 'true',
  CLOUDFLARE_CF_FETCH_ENABLED: 'false',
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_ACCESS_KEY_ID: 'dummy',
  AWS_SECRET_ACCESS_KEY: 'dummy',
  AWS_REGION: 'us-east-1',
}

export function offline() {
  const where = outside({ needsNode24: true })
  return { ...where, env: { ...where.env, ...OFFLINE } }
}

const onVercel = (VERCEL_ENV) => ({ VERCEL: '1', VERCEL_ENV, VERCEL_TARGET_ENV: VERCEL_ENV })
const vercelDeployment = (name) => ({ build: { CI: '1', NOW_BUILDER: '1', ...onVercel(name) }, server: onVercel(name) })
const netlifyDeployment = (CONTEXT, BRANCH) => ({
  build: { CI: 'true', NETLIFY: 'true', CONTEXT, BRANCH, URL: SHOP.site },
  server: { SITE_ID: 'shop', SITE_NAME: 'shop', URL: SHOP.site },
})
const cloudflareDeployment = (WORKERS_CI_BRANCH) => ({ build: { CI: 'true', WORKERS_CI: '1', WORKERS_CI_BRANCH } })

// Each platform has the variables that it gives to the build and to the server, for production and for a preview.
export const VERCEL = {
  production: vercelDeployment('production'),
  preview: vercelDeployment('preview'),
  uploads: ['.vercel'],
  serve: script('vercel-server.js'),
}
export const netlify = (publishFolder, functionFile) => ({
  production: netlifyDeployment('production', 'main'),
  preview: netlifyDeployment('deploy-preview', 'pull/7/head'),
  uploads: ['.netlify', publishFolder],
  serve: `${script('netlify-server.js')} ${publishFolder} ${functionFile}`,
})
export const CLOUDFLARE = {
  production: cloudflareDeployment('main'),
  preview: cloudflareDeployment('new-basket'),
  serve: 'wrangler dev --local --ip 127.0.0.1 --port $PORT --inspector-ip 127.0.0.1 --inspector-port 0',
}
/** AWS says nothing about a deployment, so the user does. */
export const AWS = {
  production: { build: {} },
  preview: { build: { ROBOTS_ENV: 'preview' } },
  uploads: ['.open-next'],
  serve: script('aws-server.js'),
}

/** Cloudflare gives only a branch, so the config has to name production's. */
export const shopConfig = (more) => configOf({ ...SHOP, productionBranch: 'main', ...more })

/** Builds the site and starts its server. A stand-in server gets only what is uploaded, and none of the project. */
export async function deploy(site, platform, deployment) {
  const { build, server } = platform[deployment]
  await site.succeed(platform.build, build)
  if (!platform.uploads) return site.serve(platform.serve, server)

  const uploaded = createSite({ 'package.json': null }, offline())
  for (const name of platform.uploads) renameSync(join(site.root, name), join(uploaded.root, name))
  return uploaded.serve(platform.serve, server)
}

const FILES = { production: SHOP_FILE, preview: expect.stringMatching(CLOSED) }

export async function expectRobots(server, deployment, host = 'shop.example') {
  const { status, headers, text } = await server.get('/robots.txt', { host })
  expect({ status, type: headers['content-type'], text }, server.log()).toEqual({
    status: 200,
    type: expect.stringMatching(/^text\/plain/),
    text: FILES[deployment],
  })
}
