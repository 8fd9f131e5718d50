/** Adds an item to the list under a key, which is started if need be. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key)
  if (list) list.push(item)
  else lists.set(key, [item])
}

/** Notes an item as seen, and says whether this was the first time. */
export const isNew = <T>(seen: Set<T>, item: T): boolean => seen.size < seen.add(item).size
