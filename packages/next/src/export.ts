import { join, resolve } from 'node:path'
import type { NextConfig } from 'next'
import {
  type Build,
  type Diagnostic,
  finishOutput,
  mistake,
  noneDelivered,
  PER_REQUEST,
  reportFindings,
  writeAtomically,
} from 'robotsmith/internal'
import { afterBuild } from './after-build.js'
import { makesSitemapsLater } from './checks.js'

/** Next has no hook after it exports, so the output is finished as the process ends. */
export function finishExport(build: Build, config: NextConfig, projectDir: string, hasRoute: boolean): void {
  const { adapterPath } = { adapterPath: process.env.NEXT_ADAPTER_PATH, ...config.experimental, ...config }
  if (adapterPath) reportFindings(build, tooLateForAdapter(build, hasRoute))
  const folder = resolve(projectDir, config.distDir && config.distDir !== '.next' ? config.distDir : 'out')
  afterBuild(() => {
    writeAtomically(join(folder, 'robots.txt'), build.file.text)
    finishOutput(
      build,
      { folder, otherUrls: 'missing' },
      { pages: new Set(), serves: () => makesSitemapsLater(projectDir) },
    )
  })
}

function tooLateForAdapter({ file }: Build, hasRoute: boolean): Diagnostic[] {
  const reason = "this host's build adapter collects the export before robotsmith can add to it"
  const route = mistake(
    'per-request-needed',
    `robots.txt needs a route: ${reason}.`,
    `Add one, with dynamic = 'force-static': ${PER_REQUEST.next}.`,
  )
  return [...(hasRoute ? [] : [route]), ...noneDelivered(file.environment, reason, "Set robots in the pages' metadata")]
}
