import { defineConfig } from 'robotsmith'

// The site and its sitemap come from Astro.
export default defineConfig({
  comment: 'Search is welcome. Training is not.',
  disallow: '/drafts/',
  block: '@ai-training',
})
