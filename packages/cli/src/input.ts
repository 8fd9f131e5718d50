import { lint } from '@robotsmith/core/lint'
import { type RobotsInput, readRobots } from '@robotsmith/kit/input/read-input'
import { printDiagnostics } from './terminal.js'

/** Reads a robots.txt, and says so where bytes that aren't UTF-8 make some of its lines uncertain. */
export async function readInput(given: string): Promise<RobotsInput> {
  const source = await readRobots(given)
  const damaged = source.text.includes('\ufffd') ? lint(source.text).filter(({ code }) => code === 'not-utf8') : []
  printDiagnostics(damaged, source.name, process.stderr)
  return source
}
