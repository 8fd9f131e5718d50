import type { Variables } from '../environment/platforms.js'
import type { IndexingRule } from '../protocol/indexing.js'

export type Access = 'closed' | 'public' | 'noindex'

export interface EnvironmentPolicy {
  name: string
  access: Access
  /** Its robots.txt. Where that can't be made, `fault` says why. */
  text?: string
  fault?: string
  /** Absent where they are production's. */
  indexing?: IndexingRule[]
  /** The config says that the user's own server sends the rules that we can't. */
  sendsOwnHeader?: boolean
}

/** What a build knew, for its server. */
export interface BuildRecord {
  environment: string
  /** Whether the server's own variables may choose another environment than the one that was built. */
  canBePromoted: boolean
  /** Whether something showed the build its environment. Otherwise it assumed production. */
  hadEvidence: boolean
  /** Variables that the server ignores while they have these values, such as those of `.env` files. */
  ignoredVariables?: Variables
  /** The environment that the build expects on a host that `domains` doesn't list. */
  unlistedEnvironment: string
  /** The indexing rules that the build knew, for each host. */
  indexing: IndexingRule[]
  /** The URLs, as patterns, whose indexing rules are baked into the build. */
  bakedPaths: string[]
  /** Set where only the build ran a config that goes by variables: how to have it run on the server. */
  perRequestFix?: string
  /** The variables that gave such a config its addresses, with the build's values. */
  addressVariables?: Variables
}

/** A compiled config, as plain JSON. It is all that passes from a build to a server. */
export interface Policy {
  /** Production comes first. */
  environments: [EnvironmentPolicy, ...EnvironmentPolicy[]]
  /** For an environment whose own file counts on a noindex that is missing. */
  closedText: string
  productionBranches: readonly string[]
  requireEnvironment?: boolean
  domains?: [host: string, environment: string][]
  /** Production's public URL. */
  site?: string
  build?: BuildRecord
}

export const indexingOf = (policy: Policy, { indexing }: EnvironmentPolicy): IndexingRule[] =>
  indexing ?? policy.environments[0].indexing ?? []
