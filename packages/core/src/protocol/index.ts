// Parsing robots.txt, and matching URLs against it and against indexing rules. Other packages use only what is listed here.
export { cutName, namesOf } from './agents.js'
export {
  canonicalLine,
  isDelay,
  KNOWN_KEYS,
  knownKey,
  listItems,
  listPath,
  SIGNAL_VALUES,
  USAGE_VALUES,
} from './directives.js'
export { encodePath, encodePattern, isLoopback, isPathOrUrl, pathOf, unreachable, webUrl } from './encoding.js'
export { hostName } from './hosts.js'
export {
  addUp,
  finalSlashForms,
  groupByKind,
  headerValue,
  type IndexingRule,
  type Instruction,
  implies,
  indexingMatcher,
  isForHost,
  isNoindex,
  isNoindexOfSite,
  joinedTags,
  namesQuery,
  readInstructions,
  satisfies,
  signatureOf,
} from './indexing.js'
export { coverageOf, coversRule, dependsOnQuery, mayShareUrls, pathPartOf } from './indexing-relations.js'
export { exceedsBytes, MAX_FILE_BYTES, MAX_INPUT_BYTES } from './limits.js'
export { isRule, type Line, readLines } from './lines.js'
export { CrawlerRules, type Directive, parse, type Reading, type Rule, read, type Verdict } from './parse.js'
export { exactly, matchesHome, reopenHint } from './path-hints.js'
export {
  type BareRule,
  canMatch,
  closesEverything,
  examplePath,
  genericPaths,
  impliedFolder,
  isClosing,
  isDollarTrap,
  matchesEverything,
  priorityOf,
  ruleText,
  simplify,
  spelledFromRoot,
  spelledOut,
} from './pattern.js'
export { indexPatterns, indexRules } from './pattern-index.js'
export { covers, endsOf, shareUrls } from './pattern-relations.js'
