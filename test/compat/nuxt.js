import { expect } from 'vitest'
import { SHOP } from '../support/frameworks.js'
import { configOf, createSite } from '../support/site.js'
import { install, outside, PACKAGES } from './install.js'

export const PAGE = '<template><p>Shop</p></template>'

export const settingsOf = (more = '') => `export default defineNuxtConfig({
  compatibilityDate: '2026-01-01', devtools: { enabled: false }, telemetry: false, modules: ['robotsmith/nuxt'], ${more}
})`

/** Like the frameworks of support/frameworks.js, but its site has an install to wait for. */
export const nuxt = {
  async site(settings = '', files = {}) {
    const own = {
      'nuxt.config.ts': settingsOf(`vite: { server: { allowedHosts: true } }, ${settings}`),
      'robots.config.ts': configOf(SHOP),
      'app/pages/index.vue': PAGE,
    }
    const site = createSite({ ...own, ...files }, outside({ needsNode24: true }))
    await install(site, PACKAGES.nuxt)
    return site
  },
  // Without a preset, a platform's variables would make Nuxt build for that platform.
  build: 'nuxt build --preset node-server',
  dev: 'nuxt dev --host 127.0.0.1 --port $PORT',
  // Nuxt answers 503 with a loading page while it starts.
  devReady: (server) =>
    expect.poll(async () => (await server.get('/robots.txt')).status, { timeout: 120_000, interval: 500 }).toBe(200),
  start: 'HOST=127.0.0.1 node .output/server/index.mjs',
}
