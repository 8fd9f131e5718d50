import { join } from 'node:path'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { createSite } from './support/site.js'

function inEditor(config, more = '') {
  const source = `import { defineConfig } from 'robotsmith'\nexport default defineConfig(${config})\n${more}`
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
  return { service, file, at }
}

/** What an editor offers at the `|`, each with its doc comment on request. */
function completions(config) {
  const { service, file, at } = inEditor(config)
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
  ['{ indexing: [{ | }] }', 'nofollow'],
  ['{ contentSignal: { | } }', 'use'],
])('every key of %s has a doc comment', (config, key) => {
  const { names, docOf } = completions(config)
  expect(names).toContain(key)
  expect(names.filter((name) => !docOf(name))).toEqual([])
})

function typeErrors(config, more) {
  const { service, file } = inEditor(config, more)
  return service
    .getSemanticDiagnostics(file)
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '))
}

test("a base config's lists can be spread", () => {
  const base =
    "const base = defineConfig({ disallow: ['/a'], groups: [{ userAgent: 'A' }], environments: { de: { access: 'public' } }, other: { A: 1 } })"
  const config =
    "{ ...base, site: base.site, disallow: [...base.disallow, '/b'], groups: [...base.groups, { userAgent: 'B' }] }"
  expect(typeErrors('{}', `${base}\ndefineConfig(${config})`)).toEqual([])
})

test.each([
  ["{ site: 'a', disalow: '/a' }", 'disalow'],
  ["{ groups: [{ userAgent: 'A', alow: '/a' }] }", 'alow'],
  ["{ environments: { qa: { access: 'closed', indexing: { nofollow: true, noindx: true } } } }", 'noindx'],
  ["{ indexing: { 'max-image-preview': 'big' } }", 'big'],
])('%s is a type error', (config, word) => {
  expect(typeErrors(config).join()).toContain(word)
})
