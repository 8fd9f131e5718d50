import { remembering } from '@robotsmith/core/collections'
import { type Diagnostic, RobotsError } from '@robotsmith/core/diagnostics'
import { PRODUCTION } from '@robotsmith/core/environment'
import { checkedFile, environmentOf } from '@robotsmith/core/generate'
import { answersByHost, type Compiled, type HostAnswers } from '../answers.js'
import type { View } from './view.js'

/** Why a URL can't be tested. */
export interface Untested {
  problem: string
  /** The status of its host's /robots.txt, where that is the problem. */
  status?: number
}

/** Each takes a thread of its own. */
const MOST_HOSTS = 20

/** Gives a function that finds the site as a host has it, or says why it can't. The hosts' own warnings go to `warnings`. */
export function hostAnswerer(
  { state, generated, diagnostics: shown }: View,
  warnings: Map<string, Diagnostic[]>,
): (host: string | undefined) => Promise<HostAnswers | Untested> {
  const answersOf = remembering((given: Compiled) =>
    answersByHost(given, {
      // Production is where the page starts, so there the host decides.
      named: state.env === PRODUCTION ? undefined : state.env,
      isStatic: generated.servedFrom === 'file',
      hasBakedRules: Boolean(generated.undelivered),
      isPerHost: generated.servedFrom !== 'file' && Boolean(generated.forHost ?? given.config.domains),
    }),
  )
  const isNews = ({ code, message }: Diagnostic): boolean =>
    !shown.some((each) => each.code === code && each.message === message)
  let hosts = 0
  return remembering(async (host: string | undefined) => {
    if (host && generated.forHost && ++hosts > MOST_HOSTS)
      return { problem: `The config is called for only ${MOST_HOSTS} hosts at once.` }
    try {
      const compiled = (host && (await generated.forHost?.(host))) || generated
      const answers = answersOf(compiled)(host)
      if (answers.fault) return { problem: answers.fault, status: 503 }
      if (!host || compiled === generated) return answers
      const { diagnostics } = checkedFile(environmentOf(compiled.config, answers.decision.name), compiled.facts)
      warnings.set(host, [...compiled.diagnostics, ...diagnostics].filter(isNews))
      const source = `${answers.decision.source}; the config was called for ${host}`
      return { ...answers, decision: { ...answers.decision, source } }
    } catch (error) {
      if (!(error instanceof RobotsError)) throw error
      return { problem: error.message, status: 503 }
    }
  })
}
