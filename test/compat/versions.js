// The versions that the compat tests install. To try newer ones, raise them here and move the date.
import { readFileSync } from 'node:fs'
import { LOWEST_VERSIONS } from '../../packages/kit/src/site/versions.ts'

/** Nothing released later is installed, so a release of a dependency's dependency can't break a test. */
export const RELEASED_BEFORE = '2027-01-02T00:00:00Z'

/** By the name that a test asks for. A package that the repository has too gets the version of package-lock.json. */
const VERSIONS = {
  'vite@6': '6.4.6',
  'vite@7': '7.3.8',
  'astro@5': '5.18.2',
  'astro@6': '6.4.8',
  'astro@7': '7.5.3',
  '@astrojs/node@9.0': '9.0.0',
  '@astrojs/node@9': '9.5.5',
  '@astrojs/node@10': '10.1.4',
  '@astrojs/node@11': '11.1.14',
  'next@15': '15.5.31',
  'next@16': '16.5.3',
  '@sentry/nextjs': '11.27.0',
  'next-intl': '4.17.3',
  'nuxt@4': '4.7.1',
  '@nuxtjs/robots': '6.2.4',
  nitro: '3.0.261103-rc',
  vitepress: '1.6.4',
  'vite-ssg': '28.3.0',
  vue: '3.5.49',
  'vue-router@4': '4.6.5',

  svelte: '5.64.0',
  '@sveltejs/kit': '3.7.0',
  '@sveltejs/vite-plugin-svelte': '7.4.0',
  '@sveltejs/adapter-node': '6.0.6',
  '@sveltejs/adapter-static': '4.0.1',
  '@sveltejs/kit@2': '2.70.4',
  '@sveltejs/vite-plugin-svelte@5': '5.1.1',
  '@sveltejs/adapter-node@5': '5.5.8',
  '@sveltejs/adapter-static@3': '3.0.11',
  unhead: '3.5.5',
  'vite-plugin-pwa': '2.0.0',
  'react-router': '8.5.5',
  '@react-router/dev': '8.5.5',
  '@react-router/node': '8.5.5',
  '@react-router/serve': '8.5.5',
  '@tanstack/react-start': '1.170.1',
  '@tanstack/react-router': '1.171.0',
  '@vitejs/plugin-react': '6.4.0',
  srvx: '1.0.11',
  express: '5.3.0',
  fastify: '5.12.10',
  hono: '5.0.7',
  '@hono/node-server': '2.2.0',
  workerd: '1.20261217.1',

  '@astrojs/cloudflare': '14.4.4',
  '@astrojs/netlify': '8.2.6',
  '@astrojs/vercel': '11.0.21',
  // OpenNext 1.20 for Cloudflare answers 500 to every page with Next 16.5.
  'next@16.4': '16.4.6',
  '@netlify/plugin-nextjs': '5.16.8',
  // 4.3.1 needs Next 16.5.
  '@opennextjs/aws': '4.3.0',
  '@opennextjs/cloudflare': '1.20.18',
  '@vercel/build-utils': '15.4.0',
  '@vercel/next': '30.0.0',
  wrangler: '4.173.1',

  nx: '24.2.1',
  'vite-plus': '1.12.0',
  '@yarnpkg/cli-dist': '4.19.0',
  bun: '1.5.0',
  pnpm: '10.34.11',
}

const readRoot = (name) => JSON.parse(readFileSync(new URL(`../../${name}`, import.meta.url), 'utf8'))
const locked = readRoot('package-lock.json').packages

export const lowest = (name) => LOWEST_VERSIONS[name]

/** Turns 'next@15 react' into 'next@15.5.31 react@19.3.1'. An exact version stays as it is. */
export const pinned = (packages) => (packages.match(/\S+/g) ?? []).map(pin).sort().join(' ')

function pin(asked) {
  if (/@\d+\.\d+\.\d+/.test(asked)) return asked
  const version = VERSIONS[asked] ?? locked[`node_modules/${asked}`]?.version
  if (!version) throw new Error(`Add a version for "${asked}" to test/compat/versions.js.`)
  return `${asked.replace(/@[\d.]+$/, '')}@${version}`
}
