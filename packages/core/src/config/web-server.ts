import { expand } from '../crawlers/registry.js'
import { mistake } from '../diagnostics/diagnostic.js'
import { quote } from '../diagnostics/text.js'
import { readOtherNames } from './names.js'
import type { OneOrMany, WebServerConfig } from './types.js'
import type { Placed, ReportMistake } from './values.js'

export interface WebServer extends Omit<WebServerConfig, 'enforce'> {
  /** The crawlers to refuse, in lower case. */
  enforce: string[]
}

export const ENFORCE_HINT = "Name crawlers or selectors, such as enforce: '@ai'."

export function readWebServer({ type, enforce, file }: WebServerConfig, report: ReportMistake): WebServer {
  if (!type) report(mistake('invalid-value', 'is missing.', "Give 'nginx', 'caddy' or 'apache'."), 'webServer.type')
  if (file?.trim() === '')
    report(mistake('invalid-value', 'is empty.', 'Give a path, or leave it out.'), 'webServer.file')
  return { type, file, enforce: tokensOf(readEnforce(enforce, 'webServer.enforce', report)) }
}

export function readEnforce(given: OneOrMany<string> | undefined, place: string, report: ReportMistake): Placed[] {
  const names = readOtherNames(given, place, report)
  for (const { value, path } of names.filter((name) => name.value === '*'))
    report(mistake('agent-invalid', `${quote(value)} would refuse browsers too.`, ENFORCE_HINT), path)
  return names
}

export const tokensOf = (names: Placed[]): string[] => [
  ...new Set(names.flatMap(({ value }) => expand(value)).map((name) => name.toLowerCase())),
]
