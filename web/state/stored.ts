import { effect, type Signal, signal } from "@preact/signals";

/** A signal that outlives a reload. Where the browser forbids storage, it lasts as long as the page. */
export function stored(area: "localStorage" | "sessionStorage", name: string): Signal<string | undefined> {
  const key = `lodegraph.${name}`;
  const kept = signal<string | undefined>(undefined);
  try {
    const storage = window[area];
    kept.value = storage.getItem(key) ?? undefined;
    effect(() => (kept.value === undefined ? storage.removeItem(key) : storage.setItem(key, kept.value)));
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
  return kept;
}
