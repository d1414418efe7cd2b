/**
 * Unsaved lessons, by file name. Each tab has its own draft, so that two tabs cannot overwrite each
 * other's. The newest is also in localStorage, which outlives the tab.
 */
import { loadInput, saveInput } from "../../api/userStorage";
import type { StorageName } from "../../lib/storage";

export interface Draft {
  source: string;
  /** The version of the file that it started from; null if there is no file yet. */
  version: string | null;
  /** The source to which a saved screen was added. A tab that has that source takes this one. */
  parentSource?: string;
}

const KEY = "lesson-drafts";
const STORAGE_NAMES: StorageName[] = ["sessionStorage", "localStorage"];

const readDrafts = (storage: StorageName) => loadInput<Record<string, Draft>>(KEY, storage) ?? {};

export function listDrafts(): Record<string, Draft> {
  const drafts = readDrafts("localStorage");
  const ownDrafts = Object.entries(readDrafts("sessionStorage")).filter(
    ([name, { source }]) => drafts[name]?.parentSource !== source,
  );
  return { ...drafts, ...Object.fromEntries(ownDrafts) };
}

export function loadDraft(name: string): Draft | undefined {
  const drafts = listDrafts();
  return Object.hasOwn(drafts, name) ? drafts[name] : undefined;
}

/** Whether `source` would survive the closing of this tab. */
export function isDraftPersistent(name: string, source: string): boolean {
  return readDrafts("localStorage")[name]?.source === source;
}

export function storeDraft(name: string, draft: Draft): void {
  for (const storage of STORAGE_NAMES)
    try {
      saveInput(KEY, { ...readDrafts(storage), [name]: draft }, storage);
    } catch {
      // The storage is full. The editor then asks before it is closed.
    }
}

/** Removes the draft that `loadDraft` returns. A different one, from another tab, is kept. */
export function removeDraft(name: string): void {
  const { source, parentSource } = loadDraft(name) ?? {};
  for (const storage of STORAGE_NAMES) {
    const { [name]: draft, ...others } = readDrafts(storage);
    if (draft && [source, parentSource].includes(draft.source)) saveInput(KEY, others, storage);
  }
}
