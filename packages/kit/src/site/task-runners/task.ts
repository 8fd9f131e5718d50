/** A task that runs this build, as Turborepo or Nx has it. */
export interface RunnerTask {
  runner: 'Turborepo' | 'Nx'
  code: 'turbo-cache' | 'nx-cache'
  /** Absent where the runner could not be asked. */
  key?: CacheKey
}

export interface CacheKey {
  isCached: boolean
  /** The task gets every variable that its runner has. */
  seesAll: boolean
  /** Whether the build would not see the variable, even if it is set. */
  hides(variable: string): boolean
  /** Whether a change of the variable could go unseen. */
  lacks(variable: string): boolean
  /** How to put variables in the cache key. */
  hintFor(variables: string[]): string
  /** How to put a file in the cache key, unless it is there. */
  hintForFile(file: string): string | undefined
}
