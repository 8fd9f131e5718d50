import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { noticeOf } from '../scripts/licences-plugin.js'
import { createSite, repository } from './support/site.js'

test('each bundled library ships with its version and the whole of its licence', () => {
  const notices = readFileSync(join(repository, 'dist/THIRD-PARTY-LICENCES.txt'), 'utf8').split('\n---\n\n')
  for (const name of ['zod', 'unplugin', 'dotenv'])
    expect(notices.find((notice) => notice.startsWith(`${name} `))).toMatch(/^\S+ \d+\.\d+\.\d+ .*Copyright.*"AS IS"/s)
})

test('a library with no licence text stops the build', () => {
  const { root } = createSite({ 'package.json': '{ "name": "bare", "version": "1.0.0", "license": "ISC" }' })
  expect(() => noticeOf(root)).toThrow('bare has no licence text')
})
