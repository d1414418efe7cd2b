/** Drawing f, by pointer or by keyboard. */
import { signal } from "@preact/signals";
import { ARROW_DIRECTIONS } from "../../lib/events";
import { clamp } from "../../lib/math";
import { drawnPoints, drawnValues } from "./store";

export type FunctionPoint = [index: number, value: number];

const [KEY_STEP_X, KEY_STEP_Y] = [5, 0.1];

/** The cursor position for keyboard drawing. */
export const keyboardCursor = signal<FunctionPoint | null>(null);

/** Interpolates linearly, because a fast pointer movement skips indices. */
export function drawLine(
  [startIndex, startValue]: FunctionPoint,
  [endIndex, endValue]: FunctionPoint,
): void {
  const interpolate = (index: number) =>
    endIndex === startIndex
      ? endValue
      : startValue + ((endValue - startValue) * (index - startIndex)) / (endIndex - startIndex);
  drawnPoints.value &&= drawnPoints.value.map((oldValue, index) =>
    (index - startIndex) * (index - endIndex) <= 0 ? interpolate(index) : oldValue,
  );
}

export function moveKeyboardCursor(event: KeyboardEvent): void {
  const direction = ARROW_DIRECTIONS[event.key];
  if (!direction || !drawnValues.value) return;
  event.preventDefault();
  const startPoint = keyboardCursor.value ?? [0, drawnValues.value[0]];
  keyboardCursor.value = [
    clamp(startPoint[0] + KEY_STEP_X * direction[0], 0, drawnValues.value.length - 1),
    clamp(startPoint[1] - KEY_STEP_Y * direction[1], -1, 1),
  ];
  if (event.shiftKey) drawLine(startPoint, keyboardCursor.value);
}
