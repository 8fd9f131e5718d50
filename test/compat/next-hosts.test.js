import { describe, expect, test } from 'vitest'
import { stockNext } from '../support/frameworks.js'
import { AWS, CLOUDFLARE, deploy, expectRobots, netlify, offline, script, shopConfig, VERCEL } from './hosts/support.js'
import { install } from './install.js'

const PACKAGES = `next@16.4 react react-dom @netlify/plugin-nextjs @opennextjs/cloudflare wrangler
  @opennextjs/aws @vercel/next @vercel/build-utils`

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
  const site = stockNext.site(settings, files, offline())
  await install(site, PACKAGES)
  return site
}

async function expectDeployment(site, platform, deployment) {
  const server = await deploy(site, platform, deployment)
  await expectRobots(server, deployment)
  expect(await server.get('/'), server.log()).toMatchObject({ status: 200, text: expect.stringContaining('Shop') })
  return server
}

describe.each(Object.entries({ ...WITH_CDN_HEADERS, ...WITHOUT_CDN_HEADERS }))('%s', (_, platform) => {
  test('serves the file for a preview', async () => {
    await expectDeployment(await siteOn(platform), platform, 'preview')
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

const PDF_NOINDEX = { noindex: '/files/' }

describe.each(Object.entries(WITH_CDN_HEADERS))('%s', (_, platform) => {
  test('serves the file for production, and a noindex for a PDF in public/ as a header', async () => {
    const server = await expectDeployment(await siteOn(platform, { config: PDF_NOINDEX }), platform, 'production')
    expect(await server.get('/files/prices.pdf')).toMatchObject({ status: 200, headers: { 'x-robots-tag': 'noindex' } })
    expect((await server.get('/')).headers).not.toHaveProperty('x-robots-tag')
  })
})

describe.each(Object.entries(WITHOUT_CDN_HEADERS))('%s', (_, platform) => {
  test('serves the file for production', async () => {
    await expectDeployment(await siteOn(platform), platform, 'production')
  })

  test('stops for a noindex that covers a PDF in public/', async () => {
    const site = await siteOn(platform, { config: PDF_NOINDEX })
    expect(await site.fail(platform.build, platform.production.build)).toContain('[noindex-undelivered]')
  })
})
