import { expect, test } from 'vitest'
import { CLOSED, SHOP, SHOP_FILE } from '../support/frameworks.js'
import { configOf, createSite } from '../support/site.js'
import { install, outside } from './install.js'

const NOINDEX_TAG = /<meta[^>]+noindex/
const DIST = 'docs/.vitepress/dist'

const settingsOf = (more = '') => `import robots from 'robotsmith/vite'
  export default { srcDir: 'pages', vite: { plugins: [robots()] }, ${more} }`

test('VitePress', async () => {
  const files = {
    'docs/pages/index.md': '# Shop',
    'docs/pages/thanks.md': '# Thanks',
    'docs/robots.config.ts': configOf({ ...SHOP, noindex: '/thanks' }),
  }
  const site = createSite(files, outside())
  await install(site, 'vitepress')
  for (const more of ['mpa: true', '']) {
    site.write('docs/.vitepress/config.js', settingsOf(more))
    const { output } = await site.succeed('vitepress build docs')
    expect(output.match(/\[robotsmith\].*/g), more).toEqual([
      expect.stringContaining('1 page by tag'),
      expect.stringContaining('robots.txt for production'),
    ])
    expect(site.read(`${DIST}/robots.txt`)).toBe(SHOP_FILE)
    expect(site.read(`${DIST}/thanks.html`)).toMatch(NOINDEX_TAG)
    expect(site.read(`${DIST}/index.html`)).not.toMatch(NOINDEX_TAG)
  }

  await site.succeed('vitepress build docs', { VERCEL_ENV: 'preview' })
  expect(site.read(`${DIST}/robots.txt`)).toMatch(CLOSED)
  expect(await (await site.serve('vitepress dev docs --host 127.0.0.1 --port $PORT')).robots()).toBe(SHOP_FILE)
})
