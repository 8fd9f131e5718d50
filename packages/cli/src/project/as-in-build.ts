// A command runs outside the framework, so it has to give the config the variables that the framework's build would.
import { dirname, join, resolve } from 'node:path'
import type { Variables } from '@robotsmith/core/environment'
import { entriesMatching } from '@robotsmith/kit/files/paths'
import { dependenciesIn } from '@robotsmith/kit/files/settings'
import type { DotenvSource } from '@robotsmith/kit/load/dotenv-files'
import { readVariables, type SplitVariables } from '@robotsmith/kit/load/variables'

interface Builder extends Pick<DotenvSource, 'framework'> {
  /** As in `<name>.config.ts`. */
  name: string
  /** Its package, where that has another name. */
  dependency?: string
  /** Whether `process.env` has the variables of `.env` files by the time that the config runs. */
  copiesDotenv?: boolean
}

/** The others bring Vite with them, so it comes last. */
const BUILDERS: Builder[] = [
  { name: 'next', framework: 'next', copiesDotenv: true },
  { name: 'nuxt', framework: 'nuxt', copiesDotenv: true },
  { name: 'astro', framework: 'astro' },
  { name: 'react-router', dependency: '@react-router/dev', framework: 'vite', copiesDotenv: true },
  { name: 'vitepress', framework: 'vitepress' },
  { name: 'vite', framework: 'vite' },
]

function builderIn(folder: string): Builder | undefined {
  const dependencies = dependenciesIn(join(folder, 'package.json'))
  return BUILDERS.find(
    ({ name, dependency = name }) =>
      dependencies.includes(dependency) || entriesMatching(folder, new RegExp(`^${name}\\.config\\.`)).length > 0,
  )
}

export interface BuildVariables extends SplitVariables {
  source: DotenvSource
}

/** Runs work with the `process.env` of the project's build. `config` is the path of a config, if one was named. */
export async function asInBuild<T>(
  config: string | undefined,
  work: (variables: BuildVariables) => Promise<T>,
): Promise<T> {
  // From a monorepo's root, the path may lead into a site.
  const folder = resolve(config && builderIn(dirname(config)) ? dirname(config) : '.')
  const builder = builderIn(folder)
  const source = { folder, mode: 'production', framework: builder?.framework }
  const original = { ...process.env }
  const given: Variables = { ...original, ...(builder && { NODE_ENV: original.NODE_ENV || 'production' }) }
  const variables = await readVariables(given, folder, source)
  Object.assign(process.env, builder?.copiesDotenv && variables.dotenv, given)
  try {
    return await work({ ...variables, source })
  } finally {
    for (const name of Object.keys(process.env)) if (!(name in original)) delete process.env[name]
    Object.assign(process.env, original)
  }
}
