import type { Field, ListField } from './field.js'
import { readOtherNames, tokensOf } from './names.js'
import type { WebServerConfig } from './types.js'

export interface WebServer extends Omit<WebServerConfig, 'enforce'> {
  /** The crawlers to refuse, in lower case. */
  enforce: string[]
}

export const ENFORCE_HINT = "Name crawlers or selectors, such as enforce: '@ai'."

export function readWebServer(given: Field<WebServerConfig>): WebServer {
  const { type, file } = given.value
  if (!type) given.at('type').refuse('is missing.', "Give 'nginx', 'caddy' or 'apache'.")
  if (file?.trim() === '') given.at('file').refuse('is empty.', 'Give a path, or leave it out.')
  return { type, file, enforce: readEnforce(given.at('enforce')) }
}

export function readEnforce(list: ListField): string[] {
  const names = readOtherNames(list)
  for (const name of names)
    if (name.value === '*') name.refuse('"*" would refuse browsers too.', ENFORCE_HINT, 'agent-invalid')
  return tokensOf(names)
}
