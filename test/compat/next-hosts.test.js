import { describe, expect, test } from 'vitest'
import { next } from '../support/frameworks.js'
import {
  AWS,
  CLOUDFLARE,
  deploy,
  expectRobots,
  netlify,
  offline,
  script,
  sharedInstall,
  shopConfig,
  VERCEL,
} from './hosts/support.js'

const installInto = sharedInstall([
  // OpenNext 1.20 for Cloudflare answers 500 to every page with Next 16.5.
  'next@16.4.6',
  'react@19.3.1',
  'react-dom@19.3.1',
  '@netlify/plugin-nextjs@5.16.8',
  '@opennextjs/cloudflare@1.20.18',
  'wrangler@4.173.1',
  // 4.3.1 needs Next 16.5.
  '@opennextjs/aws@4.3.0',
  '@vercel/next@30.0.0',
  '@vercel/build-utils@15.4.0',
])

const vercelClassic = { ...VERCEL, build: script('vercel-build-next.js') }
const vercelAdapter = { ...VERCEL, build: `NEXT_ENABLE_ADAPTER=1 ${vercelClassic.build}` }

/** These put Next's header rules on the files of public/ too. */
const WITH_CDN_HEADERS = { "Vercel's classic builder": vercelClassic, "Vercel's adapter": vercelAdapter }

const WITHOUT_CDN_HEADERS = {
  "Netlify's plugin": {
    ...netlify('.next', '.netlify/functions-internal/___netlify-server-handler/___netlify-server-handler.mjs'),
    build: script('netlify-build-next.js'),
  },
  'OpenNext for Cloudflare': {
    ...CLOUDFLARE,
    build: 'opennextjs-cloudflare build',
    files: {
      'open-next.config.ts': `import { defineCloudflareConfig } from '@opennextjs/cloudflare'
        export default defineCloudflareConfig()`,
      'wrangler.json': JSON.stringify({
        name: 'shop',
        main: '.open-next/worker.js',
        assets: { binding: 'ASSETS', directory: '.open-next/assets' },
        compatibility_date: '2026-11-01',
        compatibility_flags: ['nodejs_compat'],
      }),
    },
  },
  'OpenNext for AWS': {
    ...AWS,
    build: 'open-next build',
    files: {
      // The build's cache is read from disk in place of S3. There is no DynamoDB or SQS, and sharp is not installed.
      'open-next.config.ts': `export default {
        default: { override: { incrementalCache: 'fs-dev', tagCache: 'dummy', queue: 'dummy' } },
        imageOptimization: { install: false },
      }`,
    },
  },
}

async function siteOn(platform, { config, settings } = {}) {
  const files = {
    'package.json': '{ "type": "module", "scripts": { "build": "next build" } }',
    'robots.config.ts': shopConfig(config),
    'public/files/prices.pdf': '%PDF-1.7',
    ...platform.files,
  }
  const site = next.site(settings, files, offline())
  await installInto(site)
  return site
}

async function expectDeployment(site, platform, deployment) {
  const server = await deploy(site, platform, deployment)
  await expectRobots(server, deployment)
  expect(await server.get('/'), server.log()).toMatchObject({ status: 200, text: expect.stringContaining('Shop') })
  expect(site.has('app/robots.txt')).toBe(false)
}

describe.each(Object.entries({ ...WITH_CDN_HEADERS, ...WITHOUT_CDN_HEADERS }))('%s', (_, platform) => {
  test.each(['production', 'preview'])('serves the file for %s', async (deployment) => {
    await expectDeployment(await siteOn(platform), platform, deployment)
  })

  test('serves each domain its own file', async () => {
    const site = await siteOn(platform, { config: { domains: { 'pr.example': 'preview', '*': 'production' } } })
    const server = await deploy(site, platform, 'production')
    await expectRobots(server, 'production')
    await expectRobots(server, 'preview', 'pr.example')
  })
})

test.each(['production', 'preview'])(
  "a static export under Vercel's adapter serves the file for %s",
  async (deployment) => {
    await expectDeployment(await siteOn(vercelAdapter, { settings: "output: 'export'" }), vercelAdapter, deployment)
  },
)

describe('a noindex that covers a PDF in public/', () => {
  const config = { noindex: '/files/' }

  test.each(Object.entries(WITH_CDN_HEADERS))('is sent as a header under %s', async (_, platform) => {
    const server = await deploy(await siteOn(platform, { config }), platform, 'production')
    expect(await server.get('/files/prices.pdf')).toMatchObject({ status: 200, headers: { 'x-robots-tag': 'noindex' } })
    expect((await server.get('/')).headers).not.toHaveProperty('x-robots-tag')
  })

  test.each(Object.entries(WITHOUT_CDN_HEADERS))('stops the build under %s', async (_, platform) => {
    const site = await siteOn(platform, { config })
    expect(await site.fail(platform.build, platform.production.build)).toContain('[noindex-undelivered]')
  })
})
