import { join, resolve } from 'node:path'
import type { NextConfig } from 'next'
import {
  announce,
  type Build,
  displayPath,
  fileUnderBase,
  mistake,
  RobotsError,
  reportFindings,
  writeAtomically,
} from 'robotsmith/internal'
import { afterBuild } from './after-build.js'

/** Next has no hook after it exports, so the file is written as the process ends. */
export function finishExport(build: Build, config: NextConfig, projectDir: string): void {
  const { adapterPath } = { adapterPath: process.env.NEXT_ADAPTER_PATH, ...config.experimental, ...config }
  if (adapterPath)
    throw new RobotsError([
      mistake(
        'per-request-needed',
        "This host's build adapter collects the export before robots.txt can be added to it.",
        `In app/robots.txt/route.ts, export createRoute(config) from "robotsmith/next/route" as GET, with dynamic = 'force-static'.`,
      ),
    ])
  const folder = resolve(projectDir, config.distDir && config.distDir !== '.next' ? config.distDir : 'out')
  const file = join(folder, 'robots.txt')
  afterBuild(() => {
    reportFindings(build, fileUnderBase(build, file))
    writeAtomically(file, build.file.text)
    announce(build, displayPath(file))
  })
}
