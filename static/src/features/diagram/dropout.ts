import { computed } from "@preact/signals";
import { framePayload, networkStatus } from "../network/serverState";
import { isPlayingSlowly } from "../network/speeds";

/** The selected sample's masks by layer, from 0. During fast playback they would only flicker. */
export const displayedMasks = computed(() => {
  const isFlickering = networkStatus.value === "playing" && !isPlayingSlowly.value;
  const masks = isFlickering ? [] : framePayload.value.layers.map(({ mask }) => mask);
  return masks.some(Boolean) ? [undefined, ...masks] : null;
});

export const isDropped = (layer: number, unit: number) =>
  displayedMasks.value?.[layer]?.[unit] === 0;
