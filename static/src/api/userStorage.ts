/** User input, persisted across navigation and reloads. */
import { useState } from "preact/hooks";
import { getStorage, type StorageName } from "../lib/storage";
import { token } from "./client";

/** Session keys include the token's suffix, to separate users who share a tab. */
function buildKey(key: string, name: StorageName): string {
  return `glassnet.input.${name === "sessionStorage" ? token.peek().slice(-4) : ""}.${key}`;
}

export function loadInput<T>(key: string, name: StorageName = "sessionStorage"): T | null {
  return JSON.parse(getStorage(name)?.getItem(buildKey(key, name)) ?? "null");
}

/** A null `value` removes `key`. */
export function saveInput(key: string, value: unknown, name: StorageName = "sessionStorage"): void {
  if (value === null) getStorage(name)?.removeItem(buildKey(key, name));
  else getStorage(name)?.setItem(buildKey(key, name), JSON.stringify(value));
}

/** A form's numbers by field name. `key` must not change while the form is mounted. */
export function useSavedNumbers(key: string, name?: StorageName) {
  const load = () => loadInput<Record<string, number | null>>(key, name);
  const [numbers, setNumbers] = useState(() => load() ?? {});
  return {
    numbers,
    setNumber(field: string, value: number | null) {
      saveInput(key, { ...load(), [field]: value }, name); // Merge with other tabs' writes.
      setNumbers((old) => ({ ...old, [field]: value }));
    },
    clearNumbers() {
      saveInput(key, null, name);
      setNumbers({});
    },
  };
}
