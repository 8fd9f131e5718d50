// Errors and warnings, and the text in them. Other packages use only what is listed here.
export type { CheckCode } from './codes.js'
export { type Diagnostic, distinct, finding, isError, mistake, type Severity } from './diagnostic.js'
export { errorOf, RobotsError, stopOnErrors } from './error.js'
export { formatDiagnostic } from './format.js'
export { closest, suggest } from './suggest.js'
export { count, listSome, printable, quote, reasonOf } from './text.js'
