const MOST_HOSTS = 1000
const KEEP_MILLISECONDS = 60_000
/** An edge runtime drops a request's work when its client leaves, and that question is then never answered. */
const LONGEST_WAIT_MILLISECONDS = 6000

interface Kept<T> {
  good?: T
  until: number
  asking?: { answer: Promise<T>; since: number }
  hasFailed?: boolean
}

/**
 * Keeps each host's answer for a minute, and asks once however many requests wait. A failure is not kept: it gives
 * the host's last good answer, or else `otherwise`.
 */
export function keptByHost<T>(
  ask: (host: string | undefined) => Promise<T>,
  onFailure: (error: unknown) => void,
  otherwise: T,
): (host: string | undefined) => T | Promise<T> {
  const byHost = new Map<string | undefined, Kept<T>>()

  const renew = async (host: string | undefined, kept: Kept<T>): Promise<T> => {
    try {
      kept.good = await ask(host)
      kept.until = Date.now() + KEEP_MILLISECONDS
      kept.hasFailed = false
    } catch (error) {
      kept.hasFailed = true
      onFailure(error)
    }
    kept.asking = undefined
    return kept.good ?? otherwise
  }

  return (host) => {
    const kept = byHost.get(host) ?? { until: 0 }
    // A map keeps its order of insertion, so the host that was asked for longest ago is the first to go.
    byHost.delete(host)
    byHost.set(host, kept)
    if (byHost.size > MOST_HOSTS) byHost.delete(byHost.keys().next().value)
    if (kept.good && Date.now() < kept.until) return kept.good
    if (kept.asking && Date.now() - kept.asking.since < LONGEST_WAIT_MILLISECONDS)
      // While the source is down, only one request at a time waits for it.
      return (kept.hasFailed && kept.good) || kept.asking.answer
    kept.asking = { answer: renew(host, kept), since: Date.now() }
    return kept.asking.answer
  }
}
