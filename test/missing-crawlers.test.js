import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'

const SCRIPT = fileURLToPath(new URL('../scripts/missing-crawlers.js', import.meta.url))
const listOf = (...names) => JSON.stringify(Object.fromEntries(names.map((name) => [name, { operator: 'Example' }])))

test.each([
  [listOf('gptbot', 'MistralAI-User/1.0', 'Brightbot 1.0', 'Spider'), 0, ''],
  [listOf('GPTBot', 'FooBot'), 1, '"FooBot"\n'],
  ['User-agent: GPTBot', 2, ''],
  ['{ "name": "a-package" }', 2, ''],
])('for %s, the script exits %i and lists %j', (text, status, stdout) => {
  const folder = mkdtempSync(join(tmpdir(), 'robotsmith-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  writeFileSync(join(folder, 'robots.json'), text)
  const result = spawnSync(process.execPath, [SCRIPT, 'robots.json'], { cwd: folder, encoding: 'utf8' })
  expect(result).toMatchObject({ status, stdout })
})
