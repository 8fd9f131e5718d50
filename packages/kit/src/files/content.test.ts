import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { createSite } from '../../../../test/support/site.js'
import { builtFiles } from './built.js'
import { contentReader, isAppFolder } from './content.js'

test.each([
  ['a.html', '<nav>Shop</nav>', 'document'],
  ['a.html', '<!-- <html> --><header><svg><title>Logo</title></svg></header>', 'document'],
  ['a.html.gz', gzipSync('<nav>Shop</nav>'), 'document'],
  ['a.html', '<meta charset="utf-8"><TITLE>Shop</TITLE>', 'page'],
  ['a.html', `<!--${' '.repeat(2000)}--><!DOCTYPE html>`, 'page'],
  ['a.html', Buffer.from('\ufeff<html>', 'utf16le'), 'page'],
  ['google1.html', 'google-site-verification: google1.html', 'page'],
  ['a.txt', '1:"$Sreact.fragment"\n', 'data'],
  ['a.txt', '2024: a good year', 'document'],
])('the kind of %s by its content, case %#', (name, content, kind) => {
  const { root } = createSite({ [`site/${name}`]: content })
  expect(builtFiles(`${root}/site`).map(contentReader(`${root}/site`))).toEqual([kind])
})

const SCRIPT = '<script src="/main.js"></script>'

test.each([
  [`<title>Shop</title><main></main><noscript>Turn on scripts</noscript>${SCRIPT}`, true],
  [`<div id="root">Loading</div>${SCRIPT}`, true],
  [`<app-root>Loading</app-root>${SCRIPT}`, true],
  ['<div id="root"></div><script src="/robotsmith-1.js" data-robotsmith></script>', false],
  [`<h1>Shop</h1>${SCRIPT}`, false],
  [`<div id="app">${'Prerendered text. '.repeat(20)}</div>${SCRIPT}`, false],
])('beside another page, a home page is an app or not, case %#', (home, isApp) =>
  expect(isAppFolder(createSite({ 'index.html': home, 'about.html': '<html>' }).root)).toBe(isApp),
)
