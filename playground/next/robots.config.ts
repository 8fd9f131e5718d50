import { defineConfig, localize } from 'robotsmith'

export default defineConfig({
  site: 'https://shop.example',
  disallow: localize('/basket', ['de', 'fr']),
  contentSignal: { search: true, 'ai-train': false },
})
