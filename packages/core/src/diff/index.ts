// Comparing two files. Other packages use only what is listed here.
export { type Change, describeDiff, isSame, type Section, type Texts, UNNAMED } from './describe.js'
export { type Diff, type DirectiveChange, diff } from './diff.js'
export { type DomainChange, diffDomains } from './domains.js'
export { describeIndexing, diffIndexing, type IndexingChange } from './indexing.js'
