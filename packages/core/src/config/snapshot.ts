/** Deeper than any valid config, so that one which holds itself still ends. */
const DEEPEST = 10

export const isPlain = (value: unknown): value is Record<PropertyKey, unknown> =>
  Object.prototype.toString.call(value) === '[object Object]'

/** A config as plain data. Each getter is read once, those that a class or a prototype gives too. */
export function snapshot<T>(value: T, onText?: (text: string, key: string) => void, key = '', depth = 0): T {
  if (typeof value === 'string') onText?.(value, key)
  if (typeof value !== 'object' || depth > DEEPEST) return value
  if (Array.isArray(value)) return value.map((item) => snapshot(item, onText, key, depth + 1)) as T
  if (!isPlain(value)) return value
  const read = (name: string): unknown => snapshot(value[name], onText, name, depth + 1)
  return Object.fromEntries([...keysOf(value)].map((name) => [name, read(name)])) as T
}

function keysOf(object: object): Set<string> {
  const keys = new Set(Object.keys(object))
  for (let holder = object; holder && !Object.hasOwn(holder, 'isPrototypeOf'); holder = Object.getPrototypeOf(holder))
    for (const [name, { get, enumerable }] of Object.entries(Object.getOwnPropertyDescriptors(holder)))
      if (get || enumerable) keys.add(name)
  return keys
}
