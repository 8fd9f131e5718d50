import { isNew } from '../collections.js'
import { spelledOut } from './pattern.js'

/** Work that is left. It goes below zero where a search was cut short. */
export interface Budget {
  steps: number
}

/**
 * One path for each way in which two patterns can lie over the same URL, with `*` in the gaps.
 * Any URL that both match has one of these inside it, which no pattern matches that doesn't match the URL too.
 */
export function* overlaps(first: string, second: string, budget: Budget): Generator<string, undefined> {
  const [a, b] = [spelledOut(first), spelledOut(second)]
  const [endA, endB] = [a.slice(a.lastIndexOf('*') + 1), b.slice(b.lastIndexOf('*') + 1)]
  if (!endA.endsWith(endB) && !endB.endsWith(endA)) return
  const pending: [inA: number, inB: number, path: string][] = [[0, 0, '']]
  const seen = new Set<string>()
  for (let state = pending.pop(); state && --budget.steps >= 0; state = pending.pop()) {
    const [i, j, path] = state
    const [x, y] = [a[i], b[j]]
    const take = (char: string | undefined, nextI: number, nextJ: number): void => {
      if (char !== undefined && (path || char === '/')) pending.push([nextI, nextJ, path + char])
    }
    if (x === '*' && y === '*') {
      const gapped = path ? `${path}*` : '/*'
      pending.push([i + 1, j, gapped], [i, j + 1, gapped])
      // A leading star may also be empty, where what follows it starts with a slash.
      if (!path) pending.push([i + 1, j, ''], [i, j + 1, ''])
    } else if (x === '*') {
      pending.push([i + 1, j, path])
      take(y, i, j + 1)
    } else if (y === '*') {
      pending.push([i, j + 1, path])
      take(x, i + 1, j)
    } else if (x !== y) continue
    else if (x !== undefined) take(x, i + 1, j + 1)
    else if (path && isNew(seen, path)) yield path
  }
}
