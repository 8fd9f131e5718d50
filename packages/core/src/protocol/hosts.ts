const LONGEST_HOST = 253

/** A host in lower-case ASCII, without port or final dot, if `text` is one and nothing more. */
export function hostName(text: string): string | undefined {
  const url = `http://${text.trim()}`
  if (/[/\\?#@%]/.test(text) || !URL.canParse(url)) return undefined
  const host = new URL(url).hostname.replace(/\.$/, '')
  return host.length <= LONGEST_HOST && /^([\w-]+(\.[\w-]+)*|\[[\da-f:]+\])$/.test(host) ? host : undefined
}

/** Whether `shop.example` or `*.shop.example` covers a host, or all that a narrower pattern does. */
export const coversHost = (pattern: string, host: string): boolean =>
  pattern.startsWith('*.') ? host.endsWith(pattern.slice(1)) : pattern === host

/** The value of the most specific entry for a host, other than `*`. */
export function lookUpHost<T>(entries: ReadonlyMap<string, T>, host: string): T | undefined {
  let found = entries.get(host)
  for (let dot = host.indexOf('.'); found === undefined && dot >= 0; dot = host.indexOf('.', dot + 1))
    found = entries.get(`*${host.slice(dot)}`)
  return found
}
