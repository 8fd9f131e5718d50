// A small build would feel the time to load every parser, so each is loaded when it is first used. A build may finish
// as its process exits, where `import()` is too late.

import { createRequire } from 'node:module'
import type { Handler, Parser, ParserOptions } from 'htmlparser2'

const load = (name: string): unknown => createRequire(import.meta.url)(name)

let html: typeof Parser | undefined

export function htmlParser(handler: Partial<Handler>, options?: ParserOptions): Parser {
  html ??= (load('htmlparser2') as typeof import('htmlparser2')).Parser
  return new html(handler, options)
}

export const xmlParser = (): import('saxes').SaxesParser => new (load('saxes') as typeof import('saxes')).SaxesParser()

/** This one is bundled, and `imports` in package.json names its file. */
export const parseToml = (text: string): unknown => (load('#parsers/toml') as typeof import('smol-toml')).parse(text)
