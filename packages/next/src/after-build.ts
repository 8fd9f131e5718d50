import { RobotsError } from 'robotsmith/internal'

/** Runs synchronous work once `next build` has succeeded. A mistake found then still fails the build. */
export function afterBuild(work: () => void): void {
  process.once('exit', (code) => {
    if (code !== 0) return
    try {
      work()
    } catch (error) {
      console.error(error instanceof RobotsError ? `[robotsmith] ${error.message}` : error)
      process.exitCode = 1
    }
  })
}
