import { type Signal, signal } from "@preact/signals";
import { parseJson } from "../../core/format/json";

function keyOf(name: string): string {
  return `monorail.${name}`;
}

function stored(name: string): unknown {
  return parseJson(browserStorage()?.getItem(keyOf(name)) ?? "");
}

/**
 * A signal that this browser remembers between visits. Where storage is off or
 * full, or holds something of another type, it lasts for this visit alone.
 */
export function persistedSignal<T extends string | number | boolean>(name: string, fallback: T): Signal<Widened<T>> {
  const initial = stored(name);
  const value = signal((typeof initial === typeof fallback ? initial : fallback) as Widened<T>);
  let saved = value.value;
  value.subscribe((current) => {
    try {
      if (current !== saved) {
        localStorage.setItem(keyOf(name), JSON.stringify(current));
        saved = current;
      }
    } catch {
      // The setting still holds in this tab.
    }
  });
  return value;
}

/** A remembered text that also follows what the browser's other tabs make it. */
export function crossTabSignal(name: string): Signal<string> {
  const value = persistedSignal(name, "");
  globalThis.addEventListener?.("storage", ({ key }) => {
    const latest = key === keyOf(name) ? stored(name) : undefined;
    if (typeof latest === "string") {
      value.value = latest;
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
