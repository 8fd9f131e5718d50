import type { NextConfig } from 'next'

type Rewrites = Awaited<ReturnType<NonNullable<NextConfig['rewrites']>>>
export type Rewrite = Extract<Rewrites, unknown[]>[number]
type PhasedRewrites = Required<Exclude<Rewrites, unknown[]>>

/** The user's rewrites in the object form, with ours before and after their `beforeFiles`. A list means `afterFiles`. */
export async function withRewrites(
  config: NextConfig,
  first: Rewrite[],
  last: Rewrite[] = [],
): Promise<PhasedRewrites> {
  const given = (await config.rewrites?.()) ?? []
  const { beforeFiles = [], afterFiles = [], fallback = [] } = Array.isArray(given) ? { afterFiles: given } : given
  return { beforeFiles: [...first, ...beforeFiles, ...last], afterFiles, fallback }
}

/** The sources that match a path outside the base path. Under `i18n`, Next puts a locale before it first. */
export function outsideBase({ basePath, i18n }: NextConfig, path: string): Omit<Rewrite, 'destination'>[] {
  const prefixes = basePath ? ['', ...(i18n?.locales ?? []).map((locale) => `/${locale}`)] : []
  return prefixes.map((prefix) => ({ source: prefix + path, basePath: false, locale: false }))
}
