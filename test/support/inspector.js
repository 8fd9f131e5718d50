import { expect } from 'vitest'
import { SHOP } from './frameworks.js'
import { configOf } from './site.js'

export const textOf = (page, selector) =>
  expect.poll(async () => (await page.locator(selector).allInnerTexts()).join('|').replace(/\s+/g, ' '), {
    timeout: 15_000,
  })

/** Uses the open inspector of a site with the SHOP config by keyboard, while that config is broken and changed. */
export async function followEdits(page, site) {
  for (let tabs = 0; tabs < 6; tabs++) await page.keyboard.press('Tab')
  await page.keyboard.type('/basket/7\n/about')
  await textOf(page, '.verdicts .badge').toBe('Blocked|Allowed')
  await textOf(page, 'mark').toBe('Disallow: /basket/')

  site.write('robots.config.ts', configOf({ disallow: 'about' }))
  await textOf(page, '#notices, #problems').toMatch(/has errors.*last config that worked.*Write "\/about"/)
  site.write('robots.config.ts', configOf({ ...SHOP, disallow: '/about' }))
  await textOf(page, '.verdicts .badge').toBe('Allowed|Blocked')
  await textOf(page, '#problems *').toBe('')

  await page.keyboard.press('Tab')
  await page.keyboard.type('GPTBot\n')
  await textOf(page, '.verdicts .badge').toBe('Blocked|Blocked')
  await page.goto(page.url())
  expect(await page.getByLabel('Crawler', { exact: false }).first().inputValue()).toBe('GPTBot')
  await textOf(page, '.verdicts .badge').toBe('Blocked|Blocked')
}
