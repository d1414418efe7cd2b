/** The networks that this tab started. Those started by other clients are never paused. */

import { api, buildIdParams } from "./client";
import { loadInput, saveInput } from "./userStorage";

const loadStartedIds = () => loadInput<string[]>("playing") ?? [];

export function recordStartedNetwork(id: string): void {
  saveInput("playing", [...new Set([...loadStartedIds(), id])]);
}

export function pauseIfStarted(id: string): void {
  const ids = loadStartedIds();
  if (!ids.includes(id)) return;
  saveInput(
    "playing",
    ids.filter((startedId) => startedId !== id),
  );
  // If this fails, the server pauses it after two minutes with no viewer.
  api.POST("/api/v1/networks/{id}/pause", buildIdParams(id)).catch(() => {});
}

/** Pauses the started networks that the URL does not name, so that a reload keeps them playing. */
export function pauseAbandonedNetworks(): void {
  const query = new URLSearchParams(location.search);
  const displayedIds = [query.get("network"), query.get("compare")];
  for (const id of loadStartedIds()) if (!displayedIds.includes(id)) pauseIfStarted(id);
}
