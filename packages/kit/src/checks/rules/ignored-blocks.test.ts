import { formatDiagnostic } from '@robotsmith/core/diagnostics'
import { generateInFull } from '@robotsmith/core/generate'
import { expect, test } from 'vitest'
import { checkIgnoredBlocks } from './ignored-blocks.js'

test('names the blocked crawlers that are known not to obey, and enforce, in one line', () => {
  const notes = checkIgnoredBlocks('User-agent: GPTBot\nUser-agent: perplexity-user\nDisallow: /')
  expect(notes).toMatchObject([{ code: 'block-ignored', severity: 'info', hint: expect.stringContaining('enforce') }])
  expect(notes.map((note) => formatDiagnostic(note))).toEqual([
    expect.stringMatching(/^.*: Perplexity-User\. .*enforce.*$/),
  ])
})

test.each([
  'User-agent: *\nDisallow: /',
  'User-agent: GPTBot\nDisallow: /',
  'User-agent: Perplexity-User\nDisallow: /drafts/',
])('has no note for %j', (text) => {
  expect(checkIgnoredBlocks(text)).toEqual([])
})

test.each([
  [{ block: '@ai' }, 0],
  [{ block: ['@ai', 'Perplexity-User'] }, 1],
])("a selector's crawlers get no note: %j", (given, notes) => {
  const { file } = generateInFull(given, { env: {} })
  expect(checkIgnoredBlocks(file.text, file.environment)).toHaveLength(notes)
  expect(checkIgnoredBlocks(file.text)).toEqual([])
})
