import { join } from 'node:path'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { createSite } from './support/site.js'

/** What an editor offers at the `|`, each with its doc comment on request. */
function completions(config) {
  const source = `import { defineConfig } from 'robotsmith'\nexport default defineConfig(${config})`
  const { root } = createSite({ 'robots.config.ts': source.replace('|', '') })
  const [file, at] = [join(root, 'robots.config.ts'), source.indexOf('|')]
  const service = ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => true,
    getCompilationSettings: () => ({ strict: true, module: ts.ModuleKind.NodeNext, types: [] }),
    getScriptFileNames: () => [file],
    getScriptVersion: () => '1',
    getScriptSnapshot: (name) => ts.ScriptSnapshot.fromString(ts.sys.readFile(name) ?? ''),
    getDefaultLibFileName: ts.getDefaultLibFilePath,
  })
  const names = service.getCompletionsAtPosition(file, at).entries.map(({ name }) => name)
  return {
    names,
    docOf: (name) => ts.displayPartsToString(service.getCompletionEntryDetails(file, at, name).documentation),
  }
}

test.each(["{ block: '|' }", "{ groups: [{ userAgent: ['|'] }] }", "async () => ({ block: ['|'] })"])(
  '%s completes crawlers and selectors',
  (config) => {
    expect(completions(config).names).toEqual(expect.arrayContaining(['GPTBot', '@ai-training']))
  },
)

test.each([
  ['{ | }', 'productionBranch'],
  ['{ groups: [{ | }] }', 'inherit'],
  ['{ environments: { staging: { | } } }', 'access'],
  ['{ contentSignal: { | } }', 'use'],
])('every key of %s has a doc comment', (config, key) => {
  const { names, docOf } = completions(config)
  expect(names).toContain(key)
  expect(names.filter((name) => !docOf(name))).toEqual([])
})
