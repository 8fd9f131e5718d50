import type { Diagnostic } from './diagnostic.js'
import { printable } from './text.js'

/** The place with what happened, then the fix, which may have lines to paste. `file` names what was checked. */
export function formatDiagnostic({ code, message, hint, path, line }: Diagnostic, file?: string): string {
  const place = path
    ? [file && `${file}:`, path]
    : [line === undefined ? undefined : file ? `${file}:${line}:` : `line ${line}:`]
  return `${printable([...place, message].filter(Boolean).join(' '))} [${code}]\n  ${hint.split('\n').map(printable).join('\n  ')}`
}
