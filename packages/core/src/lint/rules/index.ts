import { agentCut } from './agent-cut.js'
import { agentMisspelt } from './agent-misspelt.js'
import { agentOverlap } from './agent-overlap.js'
import { assetsBlocked } from './assets-blocked.js'
import { cleanParamSyntax } from './clean-param-syntax.js'
import { colonMissing } from './colon-missing.js'
import { contentSignalSyntax } from './content-signal-syntax.js'
import { contentUsageSyntax } from './content-usage-syntax.js'
import { delayIgnored } from './delay-ignored.js'
import { delaySyntax } from './delay-syntax.js'
import { groupsMerged } from './groups-merged.js'
import { hostDirective } from './host-directive.js'
import { invisibleCharacter } from './invisible-character.js'
import { keyUnknown } from './key-unknown.js'
import { licenseSyntax } from './license-syntax.js'
import { lineTooLong } from './line-too-long.js'
import { lineUnreadable } from './line-unreadable.js'
import { noindexDirective } from './noindex-directive.js'
import { notUtf8 } from './not-utf8.js'
import { outsideGroup } from './outside-group.js'
import { pathDollar } from './path-dollar.js'
import { pathFragment } from './path-fragment.js'
import { pathHost } from './path-host.js'
import { pathRelative } from './path-relative.js'
import { pathSpace } from './path-space.js'
import { pathSyntax } from './path-syntax.js'
import { pathUrl } from './path-url.js'
import { ruleNeverDecides } from './rule-never-decides.js'
import { searchBlocked } from './search-blocked.js'
import { severalAgents } from './several-agents.js'
import { severalDirectives } from './several-directives.js'
import { severalPaths } from './several-paths.js'
import { sharedRulesLost } from './shared-rules-lost.js'
import { sitemapBlocked } from './sitemap-blocked.js'
import { sitemapInvalid } from './sitemap-invalid.js'
import { sitemapRepeated } from './sitemap-repeated.js'
import { wildcardConflict } from './wildcard-conflict.js'

export const SPELLING_RULES = [
  agentCut,
  colonMissing,
  groupsMerged,
  invisibleCharacter,
  keyUnknown,
  lineTooLong,
  lineUnreadable,
  notUtf8,
  outsideGroup,
  pathDollar,
  pathFragment,
  pathRelative,
  pathSpace,
  pathUrl,
  severalAgents,
  severalDirectives,
  sitemapInvalid,
  sitemapRepeated,
]

export const MEANING_RULES = [
  agentMisspelt,
  agentOverlap,
  assetsBlocked,
  cleanParamSyntax,
  contentSignalSyntax,
  contentUsageSyntax,
  delayIgnored,
  delaySyntax,
  hostDirective,
  licenseSyntax,
  noindexDirective,
  pathHost,
  pathSyntax,
  ruleNeverDecides,
  searchBlocked,
  severalPaths,
  sharedRulesLost,
  sitemapBlocked,
  wildcardConflict,
]
