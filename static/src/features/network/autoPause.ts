/** Pauses the networks that this tab started once they are no longer displayed. */
import { effect } from "@preact/signals";
import { pauseIfStarted } from "../../api/startedNetworks";
import * as serverState from "./serverState";
import * as viewState from "./viewState";

export function pauseUnattendedNetworks(): void {
  let displayedIds: (string | null)[] = [];
  effect(() => {
    const previousIds = displayedIds;
    displayedIds = [viewState.networkId.value, viewState.compareId.value];
    if (!displayedIds[0]) return; // The server reported it as not found.
    for (const id of previousIds) if (id && !displayedIds.includes(id)) pauseIfStarted(id);
  });

  // Compared networks pause together, unless one paused because it reached the target loss.
  let playingId: string | null = null;
  effect(() => {
    if (!serverState.isReady.value) return;
    const [{ id, status, paused_by }, compared] = [
      serverState.network.value,
      serverState.comparedNetwork.value,
    ];
    const hasStopped = playingId === id && status !== "playing" && paused_by !== "target";
    if (hasStopped && compared?.status === "playing") pauseIfStarted(compared.id);
    playingId = status === "playing" ? id : null;
  });
}
