/** Makes the curve a slider over past steps. Seeking does not modify the network. */

import { batch } from "@preact/signals";
import { getPointerPosition } from "../../lib/events";
import { getElementSize } from "../../lib/scale";
import { comparedNetwork, network } from "../network/serverState";
import { isScrubbing, viewedStep } from "../network/viewState";
import { createStepScale } from "./chart";

export function getLastCurveStep(): number {
  return Math.max(network.value.last_step, comparedNetwork.value?.last_step ?? 0);
}

function seekToStep(requestedStep: number): void {
  const { first_step, last_step, step } = network.value;
  // After a rewind, null would select the current step, so `last_step` must be explicit.
  const isRewound = viewedStep.value === null && step < last_step;
  viewedStep.value =
    requestedStep >= last_step && !isRewound
      ? null
      : Math.min(last_step, Math.max(first_step, Math.round(requestedStep)));
}

function seekToPointer(event: PointerEvent, isDragging: boolean): void {
  const { width } = getElementSize(event.currentTarget);
  batch(() => {
    seekToStep(createStepScale(width, getLastCurveStep()).invert(getPointerPosition(event).x));
    isScrubbing.value = isDragging;
  });
}

export const scrubHandlers = {
  onPointerDown(event: PointerEvent) {
    if (event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    // A touch may be the start of a scroll gesture.
    if (event.pointerType !== "touch") seekToPointer(event, true);
  },
  onPointerMove(event: PointerEvent) {
    if (hasPointerCapture(event)) seekToPointer(event, true);
  },
  onPointerUp(event: PointerEvent) {
    if (hasPointerCapture(event)) seekToPointer(event, false);
  },
  onPointerCancel() {
    if (isScrubbing.value) viewedStep.value = null;
    isScrubbing.value = false;
  },
  onKeyDown(event: KeyboardEvent) {
    const { step, steps_per_epoch, last_step } = network.value;
    const from = viewedStep.value ?? step;
    const stepByKey: Record<string, number> = {
      ArrowLeft: from - 1,
      ArrowRight: from + 1,
      PageDown: from - steps_per_epoch,
      PageUp: from + steps_per_epoch,
      Home: 0,
      End: last_step,
    };
    if (!(event.key in stepByKey)) return;
    event.preventDefault();
    seekToStep(stepByKey[event.key]);
  },
};

function hasPointerCapture(event: PointerEvent): boolean {
  return (event.currentTarget as Element).hasPointerCapture(event.pointerId);
}
