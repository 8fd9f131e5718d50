import { expect, test } from 'vitest'
import { checkIgnoredBlocks } from './ignored-blocks.js'

test('names the blocked crawlers that are known not to obey, and enforce', () => {
  expect(checkIgnoredBlocks('User-agent: GPTBot\nUser-agent: perplexity-user\nDisallow: /')).toMatchObject([
    { code: 'block-ignored', severity: 'info', hint: expect.stringContaining("enforce: ['Perplexity-User']") },
  ])
})

test.each([
  'User-agent: *\nDisallow: /',
  'User-agent: GPTBot\nDisallow: /',
  'User-agent: Perplexity-User\nDisallow: /drafts/',
])('has no note for %j', (text) => {
  expect(checkIgnoredBlocks(text)).toEqual([])
})
