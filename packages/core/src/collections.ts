/** Adds an item to the list under a key, which is started if need be. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key)
  if (list) list.push(item)
  else lists.set(key, [item])
}

/** The items under their keys, in the order in which they came. Node 20 has no `Map.groupBy`. */
export function groupBy<Key, Item>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>()
  for (const item of items) addTo(groups, keyOf(item), item)
  return groups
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
