import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Build, filesIn, handover, writeAtomically } from 'robotsmith/internal'

/** Stands in the compiled route for the sitemaps, which `generateSitemaps` can tell only after the compile. */
export const PENDING = 'robotsmith-pending-sitemaps'

/** Both bundlers inline this variable, and an export's prerender reads it from the process. */
export function tellRoute(build: Build, moreSitemaps: string[]): void {
  const told = build.options.isPerRequest
    ? handover(build, 'fixed')
    : { ...handover(build, 'live'), environment: build.decision.name, isFinal: true, isStatic: true }
  process.env.NEXT_PUBLIC_ROBOTSMITH_BUILD = JSON.stringify({
    ...told,
    sitemaps: [...(told.sitemaps ?? []).map(encodeURI), ...moreSitemaps],
  })
}

export function fillInPending(distDir: string, references: string[]): void {
  // Percent-encoded, the list holds nothing that could end the string that it goes into.
  const list = references
    .join(' ')
    .replace(/['"`\\$\n]/g, (char) => `%${char.charCodeAt(0).toString(16).padStart(2, '0')}`)
  const folder = join(distDir, 'server')
  for (const name of filesIn(folder)) {
    const source = name.endsWith('.js') ? readFileSync(join(folder, name), 'utf8') : ''
    if (source.includes(PENDING)) writeAtomically(join(folder, name), source.replaceAll(PENDING, list))
  }
}
