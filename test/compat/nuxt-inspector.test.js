import { expect, onTestFinished, test } from 'vitest'
import { browserPath, launch } from '../support/browser.js'
import { followEdits } from '../support/inspector.js'
import { nuxt } from './nuxt.js'

test.skipIf(!browserPath && !process.env.REQUIRE_BROWSER)(
  'the tester works by keyboard, and follows edits',
  async () => {
    const site = await nuxt.site()
    const server = await site.serve(nuxt.dev)
    await nuxt.devReady(server)
    const browser = await launch()
    onTestFinished(() => browser.close())
    const page = await browser.newPage()
    const errors = []
    page.on('pageerror', (error) => errors.push(error.message))
    await page.goto(`${server.origin}/__robots`)
    await followEdits(page, site)
    expect(errors).toEqual([])
  },
)
