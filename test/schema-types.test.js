import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createSite, repository } from './support/site.js'

test("a key that is in only one of the config's types and its schema fails the type check", async () => {
  const site = createSite({})
  for (const path of ['tsconfig.base.json', 'packages/core'])
    cpSync(join(repository, path), join(site.root, path), { recursive: true })
  const add = (name, after, text) => {
    const path = `packages/core/src/config/${name}.ts`
    site.write(path, site.read(path).replace(after, `$&\n${text}`))
  }
  add('types', 'interface IndexingConfig {', 'onlyInType?: boolean')
  add('schema', 'requireEnvironment: flag,', 'onlyInSchema: flag,')
  const { output } = await site.run('tsc --noEmit -p packages/core')
  expect(new Set(output.match(/onlyIn\w+/g))).toEqual(new Set(['onlyInType', 'onlyInSchema']))
})
