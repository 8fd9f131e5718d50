// The user's code may never give a result: it can wait for ever, or end the process.

import { isMainThread, Worker, type WorkerOptions } from 'node:worker_threads'
import { errorOf, type RobotsError } from '@robotsmith/core/diagnostics'
import { displayPath } from '../files/paths.js'

const LIMIT_SECONDS = 15
const TIMED_OUT = `it did not finish (the limit is ${LIMIT_SECONDS} seconds).`
const EXITED = 'it was ended by process.exit. Throw an error instead.'

export function configFailed(reason: string, file: string | undefined): RobotsError {
  const oneLine = reason.replace(/\nRequire stack:.*/s, '').replace(/(?<!\s)\s*\n\s*/g, ' ')
  const message = `${file ? displayPath(file) : 'The config'} could not be loaded: ${oneLine}`
  return errorOf('config-failed', message, 'Fix the config, or the file that it imports.')
}

/** Without this, a `process.exit(0)` in the user's file would end a build as if it had passed. */
export function failOnExit<T>(file: string | undefined, work: () => Promise<T>): Promise<T> {
  const onExit = (): void => {
    process.exitCode ||= 1
    // The end of a worker is reported by the thread that started it.
    if (isMainThread) console.error(configFailed(EXITED, file).message)
  }
  process.on('exit', onExit)
  return work().finally(() => process.off('exit', onExit))
}

/** Also fails at once where nothing is left that could resolve the promise, since Node would exit in silence. */
export function beforeDeadline<T>(work: Promise<T>): Promise<T> {
  return new Promise((done, fail) => {
    const giveUp = (): void => fail(new Error(TIMED_OUT))
    const timer = setTimeout(giveUp, LIMIT_SECONDS * 1000).unref()
    process.once('beforeExit', giveUp)
    work.then(done, fail).finally(() => {
      clearTimeout(timer)
      process.off('beforeExit', giveUp)
    })
  })
}

/** Runs a script in a thread of its own, and gives its first message. Code that loops or exits ends only that thread. */
export function runInWorker<T>(script: URL, options: WorkerOptions): Promise<T> {
  const worker = new Worker(script, { ...options, execArgv: [] })
  if (options.stdout) worker.stdout.pipe(process.stderr)
  const reply = new Promise<T>((done, fail) => {
    worker.on('message', done).on('error', fail)
    worker.on('exit', () => fail(new Error(EXITED)))
  })
  return beforeDeadline(reply).finally(() => void worker.terminate())
}
