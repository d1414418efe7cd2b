import { computed } from "@preact/signals";
import { framePayload, isReady } from "./serverState";
import { isPlayingSlowly } from "./speeds";
import { displayMode, hoveredElement } from "./viewState";

/** Whether the page displays values that only a frame updates, and a keyframe does not. */
export const needsSampleValues = computed(() => {
  if (displayMode.value === "a" || displayMode.value === "delta") return true;
  if (!isReady.value || framePayload.value.maps) return false;
  const showsMatrix = framePayload.value.layers.some((layer) => layer.matrix);
  const showsEdgeValue = hoveredElement.value?.column !== undefined;
  // Slow playback highlights the next batch.
  return showsMatrix || showsEdgeValue || isPlayingSlowly.value;
});
