import { expect, test } from 'vitest'
import { createSite } from '../../../../test/support/site.js'
import { kindOfFile } from './built.js'

const COMMENTS = '<!-- a -->\n'.repeat(80)

test.each([
  ['many comments and a stylesheet', `${COMMENTS}<stylesheet/>`, 'other'],
  ['many comments and a doctype', `${COMMENTS}<!DOCTYPE html>`, 'page'],
  ['a comment that holds tags', '\ufeff<?xml version="1.0"?>\n<!-- <a> -- \n --><html>', 'page'],
  ['a tag between two comments', '<!-- a --><feed><!-- b --><html>', 'other'],
  ['a comment with no end', '<!-- <html>', 'other'],
])('the kind of a file that starts with %s', (_, text, kind) =>
  expect(kindOfFile(createSite({ feed: text }).root, 'feed')).toBe(kind),
)
