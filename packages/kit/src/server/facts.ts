import type { ServedFrom } from '../site/prepare.js'

/** The part of a site that is answered by code. */
export interface ServerFacts {
  servedFrom: ServedFrom
  /** The URLs, as patterns, whose indexing rules the build fixes. */
  bakedPaths?: string[]
  /** Whether the server reads the `.env` files too. */
  readsDotenv?: boolean
  /** How to have a config function called for each request. */
  perRequestFix?: string
}

/** The end of a hint. */
export const runOnServer = ({ perRequestFix }: ServerFacts): string | undefined =>
  perRequestFix && `make the config a function of { env }, and ${perRequestFix}`
