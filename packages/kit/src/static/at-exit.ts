import { RobotsError } from '@robotsmith/core/diagnostics'

const waiting = new Map<string, (hasFailed: boolean) => void>()

/**
 * Runs synchronous work as the process ends, in place of earlier work with the same key. A mistake found then still
 * fails the build.
 */
export function atExit(key: string, work: (hasFailed: boolean) => void): void {
  if (!process.listeners('exit').includes(runAll)) process.on('exit', runAll)
  waiting.set(key, work)
}

function runAll(code: number): void {
  // Work that is added meanwhile is run too.
  for (const work of waiting.values())
    try {
      work(code !== 0)
    } catch (error) {
      // The framework has reported success by now.
      console.error('[robotsmith] The build failed with an error:')
      console.error(error instanceof RobotsError ? error.message : error)
      process.exitCode = code || 1
    }
}
