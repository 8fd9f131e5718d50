const MOST_HOSTS = 1000
const KEEP_MILLISECONDS = 60_000

interface Kept<T> {
  good?: T
  until: number
  asking?: Promise<T>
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
    } catch (error) {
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
    kept.asking ??= renew(host, kept)
    return kept.asking
  }
}
