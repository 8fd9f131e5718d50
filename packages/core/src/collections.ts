/** Adds an item to the list under a key, which is started if need be. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key)
  if (list) list.push(item)
  else lists.set(key, [item])
}

/** Notes an item as seen, and says whether this was the first time. */
export const isNew = <T>(seen: Set<T>, item: T): boolean => seen.size < seen.add(item).size

interface Store<Key, Value> {
  get(key: Key): Value | undefined
  set(key: Key, value: Value): Store<Key, Value>
}

/** Makes each key's value once. Give a WeakMap where the function outlives its keys. */
export function remembering<Key, Value>(
  make: (key: Key) => Value,
  made: Store<Key, Value> = new Map(),
): (key: Key) => Value {
  return (key) => made.get(key) ?? (made.set(key, make(key)).get(key) as Value)
}

const MOST_RECENT_TEXTS = 256
const LONGEST_RECENT_TEXT = 512

/** `remembering` in little memory, for texts that a request sends. */
export function rememberingRecent<Value>(make: (text: string) => Value): (text: string) => Value {
  const made = new Map<string, Value>()
  const remembered = remembering(make, made)
  return (text) => {
    if (made.size > MOST_RECENT_TEXTS) made.clear()
    return text.length > LONGEST_RECENT_TEXT ? make(text) : remembered(text)
  }
}
