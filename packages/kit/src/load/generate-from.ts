import { dirname } from 'node:path'
import { type Diagnostic, RobotsError, stopOnErrors } from '@robotsmith/core/diagnostics'
import { type FullOptions, type Generated, generateInFull } from '@robotsmith/core/generate'
import { displayPath } from '../files/paths.js'
import { checkoutIn } from './git.js'
import type { LoadedConfig } from './load-config.js'
import { undefinedRules } from './undefined-rules.js'

export const labelOf = ({ file }: LoadedConfig): string | undefined => file && displayPath(file)

/** Generates, and names the config's file in any error. `others` are reported with the config's own mistakes. */
export function generateFrom(loaded: LoadedConfig, options: FullOptions, others: Diagnostic[] = []): Generated {
  const errors = [...undefinedRules(loaded.config), ...others]
  let generated: Generated
  try {
    generated = generateInFull(loaded.config, { ...options, checkout: () => checkoutIn(dirname(loaded.file ?? '.')) })
  } catch (error) {
    throw error instanceof RobotsError ? new RobotsError([...error.diagnostics, ...errors], labelOf(loaded)) : error
  }
  stopOnErrors(errors, labelOf(loaded))
  return generated
}
