import type { Project } from '../build/project.js'
import type { Options } from './command.js'
import { paint, tell } from './terminal.js'

export function projectOf({ config, env: environment }: Options): Project {
  const warn = (text: string): void => tell(`${paint('yellow', 'warning', process.stderr)} ${text}`)
  return { root: process.cwd(), config, environment, env: process.env, log: { info: tell, warn } }
}
