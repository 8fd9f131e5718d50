// A small build would feel the time to load every parser, so each is loaded when it is first used. A build may finish
// as its process exits, where `import()` is too late.

import { createRequire } from 'node:module'
import { join } from 'node:path'
import type { Handler, Parser, ParserOptions } from 'htmlparser2'

const load = createRequire(import.meta.url)

let html: typeof Parser | undefined

export function htmlParser(handler: Partial<Handler>, options?: ParserOptions): Parser {
  // The package's entry also loads its DOM tools, which takes three times as long as the parser.
  html ??= (load(join(load.resolve('htmlparser2'), '../Parser.js')) as typeof import('htmlparser2')).Parser
  return new html(handler, options)
}

export const xmlParser = (): import('saxes').SaxesParser => new (load('saxes') as typeof import('saxes')).SaxesParser()

/** This one is bundled, and `imports` in package.json names its file. */
export const parseToml = (text: string): unknown => (load('#parsers/toml') as typeof import('smol-toml')).parse(text)
