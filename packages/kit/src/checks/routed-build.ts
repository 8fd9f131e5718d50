import type { EnvironmentFile } from '@robotsmith/core/generate'
import type { IndexingRule } from '@robotsmith/core/protocol'
import type { Routes } from '../site/routes.js'

/** A build's routes, with the rules that the checks compare them with. */
export interface RoutedBuild extends Routes {
  file: EnvironmentFile
  base: string
  /** The noindex rules that are for every host. */
  noindex: IndexingRule[]
  noindexAt(path: string): IndexingRule[]
  /** The paths that a built page names as its translations. */
  translationsOf(page: string): string[]
}
