// What the names of a CI job and of its workflow say about the site that it builds.
import { type Build, mayBeLiveBranch } from './branches.js'
import { DEVELOP_WORDS, isStagingWord, SURE_WORDS, wordsIn } from './staging.js'

const LIVE_WORDS = ['prod', 'production', 'live']

export interface TellingName {
  name: string
  pointsTo: 'live' | 'staging'
}

/**
 * The job's own name says more than its workflow's, so it is asked first. A name with words for both sites, such as
 * "Promote staging to production", points to neither.
 */
export function tellingName({ ci, code, choices }: Build): TellingName | undefined {
  if (!ci) return undefined
  const isOffProduction = code.branch !== '' && !mayBeLiveBranch(code.branch, choices)
  const meansStaging = (word: string, name: string): boolean =>
    SURE_WORDS.includes(word) ||
    (name === ci.ownName && ['dev', 'stage'].includes(word)) ||
    (ci.isIndirect && word === 'preview') ||
    (isOffProduction && (isStagingWord(word) || DEVELOP_WORDS.includes(word)))

  for (const names of [[ci.ownName], ci.namesAround]) {
    const nameWith = (isMeant: (word: string, name: string) => boolean): string | undefined =>
      names.find((name) => wordsIn(name).some((word) => isMeant(word, name)))
    const [live, staging] = [nameWith((word) => LIVE_WORDS.includes(word)), nameWith(meansStaging)]
    if (live && !staging) return { name: live, pointsTo: 'live' }
    if (staging && !live) return { name: staging, pointsTo: 'staging' }
  }
  return undefined
}
