import { readInstructions } from '@robotsmith/core/protocol'
import { findInRepository } from '../files/paths.js'
import { readToml } from '../files/settings.js'
import type { HeaderBlock } from './headers-text.js'

interface NetlifyToml {
  headers?: { for?: string; values?: Record<string, unknown> }[]
}

/** The user's `X-Robots-Tag` rules in netlify.toml, which Netlify applies after those of `_headers`. */
export function blocksInNetlifyToml(root: string): HeaderBlock[] {
  const file = findInRepository(root, 'netlify.toml')
  const { headers = [] } = file ? readToml<NetlifyToml>(file) : {}
  return headers.flatMap(({ for: source = '', values = {} }) =>
    Object.entries(values)
      .filter(([name]) => name.toLowerCase() === 'x-robots-tag')
      .map(([, value]) => ({ source, instructions: readInstructions(String(value)) })),
  )
}
