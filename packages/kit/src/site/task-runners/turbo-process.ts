// Turborepo tells a task only its hash. The script that we run in may be a step of another script, or of another
// package's, so the task is found from the process that Turborepo started. Only Linux shows that in files.
import { readFileSync, readlinkSync } from 'node:fs'
import { basename } from 'node:path'

export interface StartedTask {
  name: string
  /** The folder of the task's package. */
  folder: string
  /** The `--env-mode` that Turborepo was started with. */
  envMode?: string
}

/** npm puts its whole command in one argument. */
const argumentsOf = (id: number): string[] => readFileSync(`/proc/${id}/cmdline`, 'utf8').split(/[\0 ]/)
const parentOf = (id: number): number => Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1])
const isTurbo = (id: number): boolean => basename(readlinkSync(`/proc/${id}/exe`)) === 'turbo'

export function startedTask(): StartedTask | undefined {
  try {
    let child = process.pid
    while (!isTurbo(parentOf(child))) child = parentOf(child)
    const words = argumentsOf(child)
    const name = words.includes('run') && words[words.indexOf('run') + 1]
    const envMode = /--env-mode[= ](\w+)/.exec(argumentsOf(parentOf(child)).join(' '))?.[1]
    return name ? { name, folder: readlinkSync(`/proc/${child}/cwd`), envMode } : undefined
  } catch {
    // This is another system, or Turborepo is outside this container.
    return undefined
  }
}
