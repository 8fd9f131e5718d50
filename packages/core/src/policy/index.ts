// Turning a config into what a server needs. Other packages use only what is listed here.
export { closedText, compilePolicy } from './compile.js'
export { rulesByHost } from './rules-by-host.js'
