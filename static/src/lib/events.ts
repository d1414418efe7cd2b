import { pageScale } from "./scale";

/** The direction of each arrow key, in screen coordinates. */
export const ARROW_DIRECTIONS: Record<string, [right: number, down: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Ignores a double click's second click, which would repeat or misdirect the action. */
export function ignoreSecondClick(handler: () => unknown): (event: MouseEvent) => void {
  return (event) => void (event.detail < 2 && handler());
}

/** The pointer's position relative to `element`, in unscaled pixels. */
export function getPointerPosition(
  event: MouseEvent,
  element = event.currentTarget,
): { x: number; y: number } {
  const { left, top } = (element as Element).getBoundingClientRect();
  return {
    x: (event.clientX - left) / pageScale.peek(),
    y: (event.clientY - top) / pageScale.peek(),
  };
}
