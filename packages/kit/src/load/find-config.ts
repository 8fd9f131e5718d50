import { dirname, resolve } from 'node:path'
import { errorOf } from '@robotsmith/core/diagnostics'
import { findUp, isFile } from '../files/paths.js'

export const CONFIG_NAMES = ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs', 'json'].map(
  (extension) => `robots.config.${extension}`,
)

const MISSING_HINT =
  'In a Docker build, COPY the config into the image before the build step, and check that .dockerignore lets it in. If the project has no config yet, run "npx robotsmith init". If it is in another folder, give its path.'

export const configFilesIn = (root: string): string[] => CONFIG_NAMES.filter((name) => isFile(resolve(root, name)))

/** Where a bundler's root is a folder inside the package, the config may be in either. */
export function configFolder(root: string): string {
  const [manifest] = findUp(root, 'package.json')
  return [root, manifest ? dirname(manifest) : root].find((folder) => configFilesIn(folder).length > 0) ?? root
}

/** The absolute path of the given config file, or of the one in `root`. */
export function findConfig(root: string, given?: string): string {
  const found = given === undefined ? configFilesIn(root) : [given].filter((name) => isFile(resolve(root, name)))
  if (found.length > 1)
    throw errorOf(
      'config-ambiguous',
      `There is more than one config: ${found.join(', ')}.`,
      'Move all the rules into one, then delete the others.',
    )
  if (found[0] !== undefined) return resolve(root, found[0])
  const message =
    given === undefined ? `There is no robots.config.ts in ${root}.` : `There is no config at ${resolve(root, given)}.`
  throw errorOf('config-missing', message, MISSING_HINT)
}
