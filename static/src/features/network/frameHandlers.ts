/** Applies socket frames to the server state, and clears selections that they invalidate. */

import { batch } from "@preact/signals";
import type { NetworkSummary, Schemas } from "../../api/client";
import type { Frame, ProgressMessage } from "../../api/frames";
import { CURVE_COLUMNS } from "../../api/frames";
import { cancelAnimation, startAnimation } from "./animation";
import {
  changes,
  comparedCurve,
  curve,
  diagnosis,
  forwardGraph,
  frame,
  getLayerWidths,
  type NetworkSettings,
  points,
  replayProgress,
  SETTING_KEYS,
  settings,
} from "./serverState";
import {
  customSample,
  hoveredElement,
  selectedAxes,
  selectedHiddenSpace,
  selectedSampleIndex,
  selectedStage,
  selection,
  strokes,
  viewedStep,
} from "./viewState";

export function applyFrame(next: Frame): void {
  batch(() => {
    const previous = frame.value?.network;
    if (next.forward_graph) forwardGraph.value = next.forward_graph;
    if (next.points) points.value = next.points;
    if (next.timeline.changes) changes.value = next.timeline.changes;
    if (next.diagnosis) diagnosis.value = next.diagnosis;
    curve.value = mergeCurve(curve.value, next.timeline.curve);
    comparedCurve.value = mergeCurve(comparedCurve.value, next.comparison?.timeline.curve);
    frame.value = next;
    replayProgress.value = null;
    const nextSettings = Object.fromEntries(SETTING_KEYS.map((key) => [key, next.network[key]]));
    if (JSON.stringify(nextSettings) !== JSON.stringify(settings.value)) {
      if (settings.value && getDataKey(settings.value) !== getDataKey(next.network))
        clearSampleSelection();
      settings.value = nextSettings as NetworkSettings;
      clearInvalidSelections(getLayerWidths(next.network));
    }
    if (next.payload.sample_error === "length") customSample.value = null;
    if ((viewedStep.value ?? 0) > next.network.last_step) viewedStep.value = null;
    cancelAnimation();
    if (next.animation && next.network.status === "playing" && previous?.id === next.network.id)
      startAnimation(next.animation, previous.step);
  });
}

export function applyProgress({ animation, timeline }: ProgressMessage): void {
  batch(() => {
    if (timeline.changes) changes.value = timeline.changes;
    curve.value = mergeCurve(curve.value, timeline.curve);
    startAnimation(animation, frame.value.network.step);
  });
}

function getDataKey({ data }: Pick<NetworkSummary, "data">): string {
  return JSON.stringify([data.prepared, data.table?.inputs]);
}

/** Sample and column indices are invalid after the table changes. */
function clearSampleSelection(): void {
  selectedSampleIndex.value = customSample.value = selectedAxes.value = null;
  strokes.value = [];
}

function clearInvalidSelections(widths: number[]): void {
  const depth = widths.length - 1;
  for (const selectionSignal of [selection, hoveredElement]) {
    const { layer = 0, unit = 0, column = 0 } = selectionSignal.value ?? {};
    if (!(unit < widths[layer] && column <= (widths[layer - 1] ?? 0))) selectionSignal.value = null;
  }
  if (selectedHiddenSpace.value && selectedHiddenSpace.value.layer > depth)
    selectedHiddenSpace.value = { ...selectedHiddenSpace.value, layer: depth };
  if (
    selectedStage.value &&
    (selectedStage.value.layer > depth || selectedStage.value.stage === "loss")
  ) {
    selectedStage.value = { stage: selectedStage.value.stage, layer: depth };
  }
}

function mergeCurve(old: Float64Array, update?: Schemas["CurveUpdate"]): Float64Array {
  if (!update) return old;
  const start = update.kept_row_count * CURVE_COLUMNS.length;
  const merged = new Float64Array(start + update.rows.length);
  merged.set(old.subarray(0, start));
  merged.set(update.rows, start);
  return merged;
}
