import type { EnvironmentFile } from '@robotsmith/core/generate'
import { type IndexingRule, indexingMatcher, isNoindexOfSite } from '@robotsmith/core/protocol'
import type { Routes } from '../site/routes.js'

/** A build's routes, with the rules that the checks compare them with. */
export interface RoutedBuild extends Routes {
  file: EnvironmentFile
  base: string
  /** The noindex rules that are for every host. */
  noindex: IndexingRule[]
  noindexAt(path: string): IndexingRule[]
}

export function routedBuild(file: EnvironmentFile, base: string, routes: Routes): RoutedBuild {
  const noindex = file.environment.indexing.filter(isNoindexOfSite)
  return { ...routes, file, base, noindex, noindexAt: indexingMatcher(noindex) }
}
