export type Phase = 'dev' | 'build' | 'server' | 'typegen'

/** An object config is not told Next's phase, and NODE_ENV misleads, so the process has to show it. */
export function phaseOf(given: string | undefined): Phase {
  // `next typegen` claims the build phase.
  if (process.argv[2] === 'typegen') return 'typegen'
  if (given === 'phase-development-server') return 'dev'
  if (given === 'phase-production-server') return 'server'
  if (given === 'phase-production-build' || process.title.startsWith('next-build')) return 'build'
  if (process.env.__NEXT_DEV_SERVER || process.env.NEXT_PRIVATE_WORKER) return 'dev'
  return process.title.startsWith('next-server') ? 'server' : 'build'
}
