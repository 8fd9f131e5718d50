import { basename } from 'node:path'
import { BaseSequencer } from 'vitest/node'

/** Starts these files first, so that no long one is left to run alone at the end. In CI, Vitest knows only sizes. */
export const slowestFirst = (names) =>
  class extends BaseSequencer {
    async sort(files) {
      const rank = ({ moduleId }) => [...names].reverse().indexOf(basename(moduleId, '.test.js'))
      return (await super.sort(files)).sort((a, b) => rank(b) - rank(a))
    }
  }
