import { batch } from "@preact/signals";

const callbacks = new Set<() => void>();

/** Callbacks share one batch, so effects draw once per display frame, and never in a hidden tab. */
export function scheduleUpdate(callback: () => void): void {
  if (!callbacks.size) requestAnimationFrame(runCallbacks);
  callbacks.add(callback);
}

function runCallbacks(): void {
  const dueCallbacks = [...callbacks];
  callbacks.clear();
  batch(() => {
    for (const callback of dueCallbacks) callback();
  });
}
