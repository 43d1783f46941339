import { type Signal, signal } from "@preact/signals";

/**
 * A signal that this browser remembers between visits. Where storage is off or
 * full, or holds something of another type, it lasts for this visit alone.
 */
export function remembered<T extends string | number | boolean>(name: string, fallback: T): Signal<Widened<T>> {
  const key = `monorail.${name}`;
  let initial: unknown;
  try {
    initial = JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    initial = undefined;
  }

  const value = signal((typeof initial === typeof fallback ? initial : fallback) as Widened<T>);
  let saved = value.value;
  value.subscribe((current) => {
    try {
      if (current !== saved) {
        localStorage.setItem(key, JSON.stringify(current));
        saved = current;
      }
    } catch {
      // The setting still holds in this tab.
    }
  });
  return value;
}

type Widened<T> = T extends string ? string : T extends number ? number : boolean;

/** A browser that has its storage turned off throws at the very mention of it. */
export function browserStorage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}
