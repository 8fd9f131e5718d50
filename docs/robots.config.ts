import { defineConfig } from 'robotsmith'

// Every crawler may read the docs. The page for contributors would only distract in search results.
export default defineConfig({
  noindex: '/CONTRIBUTING',
  expect: { userAgent: ['@search', '@ai'], indexable: ['/', '/docs/getting-started.html'] },
})
