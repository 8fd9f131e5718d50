// What an object config is not told, and has to learn from the process that runs it.
import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

export function phaseOf(given: string | undefined): 'dev' | 'build' | 'server' | 'typegen' | 'unknown' {
  const { argv, env, title } = process
  // `next typegen` claims the build phase.
  if (argv[2] === 'typegen') return 'typegen'
  if (given === 'phase-development-server') return 'dev'
  if (given === 'phase-production-server') return 'server'
  if (given === 'phase-production-build' || title.startsWith('next-build') || argv[2] === 'build') return 'build'
  if (env.__NEXT_DEV_SERVER || env.NEXT_PRIVATE_WORKER) return 'dev'
  return title.startsWith('next-server') ? 'server' : 'unknown'
}

/**
 * Under `next build apps/web` the working folder is not the site, but the config that calls us is in it. A build
 * compares the result with the folder that Next names after it has compiled.
 */
export function nextConfigFolder(): string | undefined {
  const [, folder] = /[ (]((?:file:|\w:)?(?=[\\/]).*[\\/])next\.config\./.exec(new Error().stack ?? '') ?? []
  return folder && resolve(folder.startsWith('file:') ? fileURLToPath(folder) : folder)
}
