const MOST_HOSTS = 1000
const KEEP_MILLISECONDS = 60_000
/** An edge runtime drops a request's work when its client leaves, and that call of `ask` then never settles. */
const LONGEST_WAIT_MILLISECONDS = 6000

interface CacheEntry<T> {
  good?: T
  until: number
  asking?: { answer: Promise<T>; since: number }
  hasFailed?: boolean
}

/**
 * Keeps each host's answer for a minute, and asks once however many requests wait. A failure is not cached: it gives
 * the host's last good answer, or else `otherwise`.
 */
export function cacheByHost<T>(
  ask: (host: string | undefined) => Promise<T>,
  onFailure: (error: unknown) => void,
  otherwise: T,
): (host: string | undefined) => T | Promise<T> {
  const byHost = new Map<string | undefined, CacheEntry<T>>()

  const renew = async (host: string | undefined, entry: CacheEntry<T>): Promise<T> => {
    try {
      entry.good = await ask(host)
      entry.until = Date.now() + KEEP_MILLISECONDS
      entry.hasFailed = false
    } catch (error) {
      entry.hasFailed = true
      onFailure(error)
    }
    entry.asking = undefined
    return entry.good ?? otherwise
  }

  return (host) => {
    const entry = byHost.get(host) ?? { until: 0 }
    // A map keeps its order of insertion, so the host that was asked for longest ago is the first to go.
    byHost.delete(host)
    byHost.set(host, entry)
    if (byHost.size > MOST_HOSTS) byHost.delete(byHost.keys().next().value)
    if (entry.good && Date.now() < entry.until) return entry.good
    if (entry.asking && Date.now() - entry.asking.since < LONGEST_WAIT_MILLISECONDS)
      // While the source is down, only one request at a time waits for it.
      return (entry.hasFailed && entry.good) || entry.asking.answer
    entry.asking = { answer: renew(host, entry), since: Date.now() }
    return entry.asking.answer
  }
}
