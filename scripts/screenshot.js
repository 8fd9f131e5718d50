// Takes the README's picture of the inspector, from the Vite playground.
import { fileURLToPath } from 'node:url'
import { createServer } from 'vite'
import { launch } from '../test/support/browser.js'

const at = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url))
const server = await (await createServer({ root: at('playground/vite') })).listen()
const browser = await launch()
const page = await browser.newPage({ viewport: { width: 1280, height: 600 } })
const query = new URLSearchParams({ agent: 'bingbot', url: '/basket/7\n/search/help.html' })
await page.goto(`${server.resolvedUrls.local[0]}__robots?${query}`)
await page.screenshot({ path: at('docs/inspector.png'), fullPage: true })
await browser.close()
await server.close()
