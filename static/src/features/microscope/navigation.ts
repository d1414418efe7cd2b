/** The order of the stages, and moving between them. */

import { batch, computed, signal } from "@preact/signals";
import type { Stage } from "../../api/frames";
import { isControlVisible } from "../layout/visibility";
import { settings } from "../network/serverState";
import {
  type DisplayMode,
  displayMode,
  hoveredElement,
  selectedStage,
  showsDistributions,
} from "../network/viewState";

export interface StagePosition {
  stage: Stage;
  layer: number;
}

export const PHASES = {
  forward: ["z", "a"],
  loss: ["loss"],
  backward: ["delta"],
  gradients: ["gradient"],
  update: ["mean", "sample_update", "batch_update"],
} satisfies Record<string, Stage[]>;

/** Each update stage is one position in the sequence, with a layer selector. */
export function hasLayerSelector(stage: Stage): boolean {
  return (PHASES.update as Stage[]).includes(stage);
}

export const stageSequence = computed<StagePosition[]>(() => {
  const layers = settings.value.layers.map((_, index) => index + 1);
  const listInReverse = (stage: Stage) => layers.toReversed().map((layer) => ({ stage, layer }));
  return [
    ...layers.flatMap((layer) => PHASES.forward.map((stage) => ({ stage, layer }))),
    { stage: "loss", layer: layers.length },
    ...listInReverse("delta"),
    ...listInReverse("gradient"),
    ...PHASES.update.map((stage) => ({
      stage,
      layer:
        selectedStage.value && hasLayerSelector(selectedStage.value.stage)
          ? selectedStage.value.layer
          : 1,
    })),
  ];
});

export const currentStageIndex = computed(() =>
  stageSequence.value.findIndex(
    ({ stage, layer }) =>
      stage === selectedStage.value?.stage && layer === selectedStage.value.layer,
  ),
);

function getStageDisplayMode(stage: Stage | undefined): DisplayMode {
  if (!stage || hasLayerSelector(stage)) return "weights";
  return stage === "delta" || stage === "gradient" ? "delta" : "a";
}

/** A null `position` closes the microscope. Also sets the matching display mode. */
export function selectStage(position: StagePosition | null): void {
  batch(() => {
    selectedStage.value = position;
    displayMode.value = getStageDisplayMode(position?.stage);
    hoveredElement.value = null;
    if (position) showsDistributions.value = false;
  });
}

/** The number of times that the user has asked for the microscope, to scroll it into view. */
export const openCount = signal(0);

export function openMicroscope(): void {
  openCount.value++;
  if (!selectedStage.value && isControlVisible("microscope")) selectStage(stageSequence.value[0]);
}

export function moveStage(offset: number): void {
  const next = stageSequence.value[currentStageIndex.value + offset];
  if (next) selectStage(next);
}
