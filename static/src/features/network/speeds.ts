import { computed } from "@preact/signals";
import type { Schemas } from "../../api/client";
import { t } from "../../lib/i18n";
import { network } from "./serverState";
import { speedIndex } from "./viewState";

type Playback = Schemas["Playback-Input"];

export const SPEEDS: Playback[] = [
  ...[1, 3, 10].map((steps_per_second) => ({ steps_per_second })),
  ...[1, 3, 10, 30, 60, 200, 1000, null].map((epochs_per_second) => ({ epochs_per_second })),
];

export function formatSpeed({ steps_per_second, epochs_per_second }: Playback): string {
  if (steps_per_second) return t("speed-steps", { rate: steps_per_second });
  return epochs_per_second ? t("speed-epochs", { rate: epochs_per_second }) : t("speed-unlimited");
}

/** The current playback speed, which a REST call may have set, or else the selected speed. */
export const currentSpeedLabel = computed(() =>
  formatSpeed(network.value.playback ?? SPEEDS[speedIndex.value]),
);

/** True at 10 steps per second or fewer, where single steps are visible. */
export const isPlayingSlowly = computed(() => {
  const { playback, steps_per_epoch } = network.value;
  if (!playback) return false;
  const epochs = playback.epochs_per_second ?? Number.POSITIVE_INFINITY;
  return (playback.steps_per_second ?? epochs * steps_per_epoch) <= 10;
});
