import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { NextConfig } from 'next'
import { type Build, environmentFixed, isFile, PER_REQUEST, RobotsError, writeAtomically } from 'robotsmith/internal'
import type { RootedOptions } from './project.js'

const STAMP = 'robotsmith-environment.txt'

/** Notes which environment the build's file was fixed for. */
export function writeStamp(build: Build, distDir: string): void {
  writeAtomically(join(distDir, STAMP), build.decision.name)
}

export function refuseOtherEnvironment(config: NextConfig, { root, environment }: RootedOptions): void {
  const asked = process.env.ROBOTS_ENV?.trim()
  const stamp = resolve(root, config.distDir ?? '.next', STAMP)
  // The option outranks the variable.
  if (!asked || environment || !isFile(stamp)) return
  const built = readFileSync(stamp, 'utf8')
  if (built.toLowerCase() === asked.toLowerCase()) return
  throw new RobotsError([environmentFixed(built, PER_REQUEST.next)])
}
