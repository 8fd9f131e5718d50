// Only a project's own tools know its style, so they get the files that init writes.
import { spawnSync } from 'node:child_process'
import { dirname, join } from 'node:path'
import { findUp } from '@robotsmith/kit/files/paths'
import { readJson } from '@robotsmith/kit/files/settings'
import { filesAround, mentions } from './repository.js'
import type { Task } from './step.js'

interface FormatterCommand {
  name: string
  /** Its package, where that has another name. */
  from?: string
  check: string[]
  fix: string[]
  /** Its fix only adds comments that turn rules off, so it is for files of ours that fail. */
  onlySuppresses?: boolean
}

const TIME_LIMIT = 30_000
const BIOME = ['check', '--linter-enabled=false', '--no-errors-on-unmatched']
const BIOME_LINT = ['lint', '--error-on-warnings', '--no-errors-on-unmatched']
const SUPPRESS = ['--suppress', '--reason=robotsmith needs this']

/** ESLint's fixes may need formatting, so it comes first. */
const TOOLS: FormatterCommand[] = [
  { name: 'eslint', check: ['--fix-dry-run', '--format=json'], fix: ['--fix'] },
  { name: 'biome', from: '@biomejs/biome', check: BIOME_LINT, fix: [...BIOME_LINT, ...SUPPRESS], onlySuppresses: true },
  { name: 'biome', from: '@biomejs/biome', check: BIOME, fix: [...BIOME, '--write'] },
  { name: 'oxfmt', check: ['--check'], fix: ['--write'] },
  { name: 'prettier', check: ['--check'], fix: ['--write'] },
]

/** A tool of the project's, and the files that it is to fix. */
export interface Formatter extends FormatterCommand {
  script: string
  files: string[]
}

const hasConfig = ({ name }: FormatterCommand): boolean =>
  filesAround(new RegExp(`^\\.?${name}(rc|\\.config\\.|\\.json)`)).length > 0
const isInManifest = ({ name }: FormatterCommand): boolean =>
  filesAround(/^package\.json$/).some((file) => mentions(file, new RegExp(`[" /]${name}[" ]`)))

/**
 * Each starts with `ours`, the files that we have written. A tool that only another package brought along is left out.
 * One with a config has the last word.
 */
export function findFormatters(ours: string[]): Formatter[] {
  const used = [...TOOLS.filter((tool) => !hasConfig(tool) && isInManifest(tool)), ...TOOLS.filter(hasConfig)]
  return used.flatMap((tool) => {
    const [manifest] = findUp(process.cwd(), `node_modules/${tool.from ?? tool.name}/package.json`)
    const bin = manifest && readJson<{ bin?: string | Record<string, string> }>(manifest).bin
    const script = typeof bin === 'object' ? bin[tool.name] : bin
    return manifest && script ? { ...tool, script: join(dirname(manifest), script), files: [...ours] } : []
  })
}

function passes({ script }: Formatter, args: string[]): boolean {
  const options = { encoding: 'utf8', timeout: TIME_LIMIT, killSignal: 'SIGKILL' } as const
  const { status, stdout } = spawnSync(process.execPath, [script, ...args], options)
  // ESLint's dry run succeeds where it would fix something, and shows that as "output".
  return status === 0 && !stdout.includes('"output":')
}

/** Call it before the write. A file of the user's goes only to the tools that it passes now, so that no other line changes. */
export function enlist(formatters: Formatter[], file: string, isOurs: boolean): void {
  for (const each of formatters) {
    const isReadable = each.name !== 'eslint' || !/\.jsonc?$/.test(file)
    if (isReadable && (isOurs || (!each.onlySuppresses && passes(each, [...each.check, file])))) each.files.push(file)
  }
}

const fix = (tool: Formatter): boolean =>
  (tool.onlySuppresses && passes(tool, [...tool.check, ...tool.files])) || passes(tool, [...tool.fix, ...tool.files])

/** Gives a task for each tool that failed. */
export const format = (formatters: Formatter[]): Task[] =>
  formatters
    .filter((each) => each.files.length > 0 && !fix(each))
    .map(({ name, files }) => ({ text: `Run ${name} on ${files.join(', ')}. It did not pass when robotsmith ran it.` }))
