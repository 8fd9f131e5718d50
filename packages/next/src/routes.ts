import type { NextConfig } from 'next'

type Rewrites = Awaited<ReturnType<NonNullable<NextConfig['rewrites']>>>
export type Rewrite = Extract<Rewrites, unknown[]>[number]
export type Redirect = Awaited<ReturnType<NonNullable<NextConfig['redirects']>>>[number]
export type Header = Awaited<ReturnType<NonNullable<NextConfig['headers']>>>[number]
type PhasedRewrites = Required<Exclude<Rewrites, unknown[]>>

/** The user's rewrites in the object form. A list means `afterFiles`. */
export async function rewritesOf(config: NextConfig): Promise<PhasedRewrites> {
  const given = (await config.rewrites?.()) ?? []
  const { beforeFiles = [], afterFiles = [], fallback = [] } = Array.isArray(given) ? { afterFiles: given } : given
  return { beforeFiles, afterFiles, fallback }
}

/** The user's rewrites, with ours ahead of them. */
export async function withRewrites(config: NextConfig, ours: Rewrite[]): Promise<PhasedRewrites> {
  const theirs = await rewritesOf(config)
  return { ...theirs, beforeFiles: [...ours, ...theirs.beforeFiles] }
}

/** The sources that match a path outside the base path. Under `i18n`, Next puts a locale before it first. */
export function outsideBase(
  { basePath, i18n }: NextConfig,
  path: string,
): { source: string; basePath: false; locale: false }[] {
  const prefixes = basePath ? ['', ...(i18n?.locales ?? []).map((locale) => `/${locale}`)] : []
  return prefixes.map((prefix) => ({ source: prefix + path, basePath: false, locale: false }))
}
