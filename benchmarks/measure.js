// Each figure is a ratio of two times from one run. docs/benchmarks.md has the method.
import { Bench } from 'tinybench'

export const results = []

const ROUNDS = 9
const PROCESS_ROUNDS = 61
const middleRound = (rounds) => rounds.toSorted((a, b) => a[0] / a[1] - b[0] / b[1])[rounds.length >> 1]

/**
 * The milliseconds of two tasks, from the round whose ratio is the median. Taking turns cancels a machine's drift.
 * A third task is the work that both share, and its time is taken off theirs.
 */
export async function medians(...tasks) {
  const rounds = []
  for (let round = 0; round < ROUNDS; round++) {
    const bench = new Bench({
      time: 200,
      iterations: 3,
      warmup: round === 0,
      warmupTime: 400,
      warmupIterations: 3,
      throws: true,
    })
    for (const [index, task] of tasks.entries()) bench.add(String(index), task)
    const [first, second, shared = 0] = (await bench.run()).map(({ result }) => result.latency.p50)
    rounds.push([first - shared, second - shared])
  }
  return middleRound(rounds)
}

/** The same for whole processes. A machine's speed can change within a second, so a round has one run of each. */
export function processMedians(tasks, rounds = PROCESS_ROUNDS) {
  const timeOf = (task) => {
    const start = performance.now()
    task()
    return performance.now() - start
  }
  for (const warmUp of tasks) warmUp()
  return middleRound(Array.from({ length: rounds }, () => tasks.map(timeOf)))
}

/** The run fails for a value above `most`. An `aim` is where we want the value to be. */
export function record(work, value, unit, { most, aim }, detail) {
  const result = `${Number(value.toPrecision(3))}${unit}`
  results.push({ work, result, limit: most, ...(aim && { aim }), holds: value <= most, detail })
}

export const ms = (...times) => times.map((time) => `${Number(time.toPrecision(3))} ms`).join(' against ')
