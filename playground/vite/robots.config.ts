import { defineConfig } from 'robotsmith'

export default defineConfig({
  disallow: ['/basket/', '/search/'],
  allow: '/search/help.html',
  groups: [
    { userAgent: 'bingbot', crawlDelay: 5 },
    { userAgent: 'Googlebot-Image', disallow: '/photos/' },
  ],
  block: ['AhrefsBot', 'SemrushBot'],
  environments: { staging: { groups: { userAgent: '@social', allow: '/' } } },
  expect: { userAgent: '@search', allowed: ['/', '/search/help.html'], blocked: '/basket/7' },
})
