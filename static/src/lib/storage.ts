import { type Signal, signal } from "@preact/signals";

/** A signal backed by localStorage. Nothing is written until its value changes. */
export function createPersistedSignal<T extends string>(key: string, defaultValue: T): Signal<T> {
  const name = `glassnet.${key}`;
  const persisted = signal((getStorage("localStorage")?.getItem(name) as T | null) ?? defaultValue);
  const initialValue = persisted.value;
  let hasChanged = false;
  persisted.subscribe((value) => {
    hasChanged ||= value !== initialValue;
    if (hasChanged) getStorage("localStorage")?.setItem(name, value);
  });
  return persisted;
}

export type StorageName = "localStorage" | "sessionStorage";

export function getStorage(name: StorageName): Storage | undefined {
  try {
    return window[name];
  } catch {
    return undefined; // The browser blocks site data.
  }
}
