import { closest, mistake, quote, stopOnErrors } from '@robotsmith/core/diagnostics'

/** A framework's config is seldom type-checked, and a rule or an environment given there in vain would go unnoticed. */
export function refuseUnknownOptions(options: object, ...more: string[]): void {
  const known = ['config', 'environment', 'root', ...more]
  const unknown = Object.entries(options).filter(([key, value]) => value !== undefined && !known.includes(key))
  stopOnErrors(
    unknown.map(([key]) => {
      const meant = key === 'env' ? 'environment' : closest(key, known)
      const hint = meant
        ? `Did you mean "${meant}"?`
        : `Rules go in robots.config.ts. The options are ${known.join(', ')}.`
      return mistake('unknown-key', `${quote(key)} is not an option of robotsmith's adapter.`, hint)
    }),
  )
}
