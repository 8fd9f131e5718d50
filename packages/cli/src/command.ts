import type { parseArgs } from 'node:util'
import type { Diagnostic } from '@robotsmith/core/diagnostics'

export const OPTIONS = {
  config: { type: 'string', value: 'FILE', about: 'the config (default: robots.config.* in this folder)' },
  env: { type: 'string', value: 'NAME', about: 'the environment' },
  out: { type: 'string', value: 'PATH', about: 'write to this path instead of printing' },
  agent: {
    type: 'string',
    multiple: true,
    value: 'NAME',
    about: 'the crawler (default: Googlebot)',
  },
  file: { type: 'string', value: 'FILE|URL', about: 'a robots.txt to use instead of the config' },
  site: {
    type: 'string',
    value: 'URL',
    about: "the site's public URL, with its base path (default: found from the files)",
  },
  base: { type: 'string', value: 'REF', about: 'compare with the config at this git branch or commit' },
  markdown: { type: 'boolean', about: "print Markdown, for a pull request's comment or a job's summary" },
  yes: { type: 'boolean', about: "edit the project's files without asking" },
  'max-pages': { type: 'string', value: 'N', about: 'the most pages to ask a running site for (default: 500)' },
  strict: { type: 'boolean', about: 'exit with 1 for warnings too' },
  json: { type: 'boolean', about: 'print JSON' },
} as const

export type Options = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>['values']

/** 0: fine. 1: errors found, or files that differ. 2: wrong usage or unreadable input. */
export type ExitCode = 0 | 1 | 2

export interface Command {
  /** Its arguments, as in the help. */
  takes: string
  /** The least and the most arguments. */
  arity: [number, number]
  about: string
  options: (keyof typeof OPTIONS)[]
  example: string
  run(args: string[], options: Options): Promise<ExitCode>
}

export class UsageError extends Error {}

export function exitCodeOf(diagnostics: Diagnostic[], { strict }: Options): ExitCode {
  return diagnostics.some(({ severity }) => severity === 'error' || (strict && severity === 'warning')) ? 1 : 0
}
