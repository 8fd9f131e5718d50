// The config's `lint` key.
import { remembering } from '../collections.js'
import type { Diagnostic } from '../diagnostics/diagnostic.js'
import { pathOf } from '../protocol/encoding.js'
import { indexPatterns } from '../protocol/pattern-index.js'

/** A severity, or the patterns of the URLs whose findings are accepted. */
export type LintSetting = 'off' | 'warning' | 'error' | { except: string[] }

export type LintSettings = Readonly<Record<string, LintSetting | undefined>>

const indexOfExceptions = /* @__PURE__ */ remembering(indexPatterns, new WeakMap())

/** Whether the config accepts a check's finding about a URL or a path. */
export function isAccepted(settings: LintSettings | undefined, code: string, url: string | undefined): boolean {
  const setting = settings?.[code]
  return (
    typeof setting === 'object' && url !== undefined && Boolean(indexOfExceptions(setting.except).find(pathOf(url)))
  )
}

/** Call it before findings are counted together, or an accepted one could take the others with it. */
export function applyLintSettings(diagnostics: Diagnostic[], settings: LintSettings = {}): Diagnostic[] {
  return diagnostics.flatMap((found) => {
    const setting = settings[found.code]
    if (setting === 'off' || isAccepted(settings, found.code, found.url)) return []
    return typeof setting === 'string' ? { ...found, severity: setting } : found
  })
}
