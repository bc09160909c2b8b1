/** Whether a value parsed from YAML or JSON is a map. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A parsed scalar as text. A list or a map has none, and may have a key `toString`. */
export function scalarText(value: unknown): string {
  return value === undefined || typeof value === "object" ? "" : `${value}`;
}

/** Parses JSON; `undefined` if it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The value stored under `key`, made and stored first if there is none. */
export function remember<K, V>(store: Map<K, V>, key: K, make: () => V): V {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known as V;
  const made = make();
  store.set(key, made);
  return made;
}

/** A function that does its work once for each argument. */
export function memo<K, V>(make: (key: K) => V): (key: K) => V {
  const store = new Map<K, V>();
  return (key) => store.get(key) ?? remember(store, key, () => make(key));
}

/** A function that gives the items of a key. They are grouped on its first call. */
export function lookup<K, V>(items: () => Iterable<V>, keyOf: (item: V) => K): (key: K) => V[] {
  const groups = lazy(() => Map.groupBy(items(), keyOf));
  return (key) => groups().get(key) ?? [];
}

/** The first item of each key. */
export function uniqueBy<V>(items: Iterable<V>, keyOf: (item: V) => unknown): V[] {
  return [...Map.groupBy(items, keyOf).values()].map((group) => group[0]!);
}

/** A function that does its work on the first call only. */
export function lazy<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => (made ??= { value: make() }).value;
}

/** How many of the ascending `values` are at most `limit`. */
export function countUpTo<T extends number | string>(values: ArrayLike<T>, limit: T): number {
  let low = 0, high = values.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (values[middle]! <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** "1 skill", "2 skills". */
export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The items, or `undefined` for a field that is left out where it is empty. */
export function ifAny<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}
