// Finding out whether a deployment is production. Other packages use only what is listed here.
export { ciJobOf, ciSystemOf, isInCi } from './ci.js'
export { type Checkout, type Clues, type Decision, knownName, PRODUCTION } from './decision.js'
export { platformEvidence } from './from-platforms.js'
export { settingHint } from './hints.js'
export { decidingVariables, isOn, PLATFORMS, platformSite, reader, type Variables } from './platforms.js'
export { isDevelopmentBranch, STAGE_VARIABLES } from './staging.js'
