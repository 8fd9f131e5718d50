import { spawnSync } from 'node:child_process'
import { dirname, relative, sep } from 'node:path'
import { type Diagnostic, mistake } from '../../diagnostics/diagnostic.js'
import type { Variables } from '../../environment/platforms.js'
import { displayPath } from '../../load/files.js'
import { includes } from './turbo.js'
import { findTask } from './turbo-task.js'

/** Stands for the files of a package that git doesn't ignore. */
const DEFAULT_INPUTS = '$TURBO_DEFAULT$'

const isIgnoredByGit = (file: string): boolean =>
  spawnSync('git', ['check-ignore', '--quiet', file], { cwd: dirname(file) }).status === 0

/** A `.env` file that decides must be in the cache key, since Turborepo doesn't see the variables in it. */
export function turboFileProblems(dotenvFile: string, root: string, env: Variables): Diagnostic[] {
  const found = env.TURBO_HASH ? findTask(root, env) : undefined
  if (!found || found.task.cache === false) return []
  const { task, top, manifestFile, placeOf } = found
  const pathFrom = (file: string): string => relative(dirname(file), dotenvFile).replaceAll(sep, '/')
  const [inPackage, inWorkspace] = [pathFrom(manifestFile), pathFrom(top.file)]
  const lists = (globs: string[] | undefined, path: string): boolean =>
    includes(
      globs?.map((glob) => glob.replace(/^\.\//, '').replace(/\*\*\//g, '*')),
      path,
    )
  const inputs = task.inputs?.length ? task.inputs : [DEFAULT_INPUTS]
  const isKeyed =
    lists(top.json.globalDependencies ?? top.json.global?.inputs, inWorkspace) ||
    lists(inputs, inPackage) ||
    lists(inputs, `$TURBO_ROOT$/${inWorkspace}`) ||
    (inputs.includes(DEFAULT_INPUTS) && !inPackage.startsWith('../') && !isIgnoredByGit(dotenvFile))
  if (isKeyed) return []

  const { file, key } = placeOf('inputs')
  // Any of the files may decide the next time.
  const listed = [...inputs, inPackage.replace(/\.env[^/]*$/, '.env*')]
  return [
    mistake(
      'turbo-cache',
      `${displayPath(dotenvFile)} decides the environment but is not in Turborepo's cache key, so a cached preview could be published as production.`,
      `In ${displayPath(file)}, give the task ${JSON.stringify(key)} this: "inputs": ${JSON.stringify(listed)}.`,
    ),
  ]
}
