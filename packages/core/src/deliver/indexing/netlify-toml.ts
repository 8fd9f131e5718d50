import { readFileSync } from 'node:fs'
import { parse } from 'smol-toml'
import { findUp } from '../../load/files.js'
import { readInstructions } from '../../protocol/indexing.js'
import type { HeaderBlock } from './headers-text.js'

interface NetlifyToml {
  headers?: { for?: string; values?: Record<string, unknown> }[]
}

/** The user's `X-Robots-Tag` rules in netlify.toml, which Netlify applies after those of `_headers`. */
export function blocksInNetlifyToml(root: string): HeaderBlock[] {
  const [file] = findUp(root, 'netlify.toml')
  const { headers = [] }: NetlifyToml = file ? parse(new TextDecoder().decode(readFileSync(file))) : {}
  return headers.flatMap(({ for: source = '', values = {} }) =>
    Object.entries(values)
      .filter(([name]) => name.toLowerCase() === 'x-robots-tag')
      .map(([, value]) => ({ source, instructions: readInstructions(String(value)) })),
  )
}
