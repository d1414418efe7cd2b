import type { OutputMapPayload } from "../api/frames";
import { classBackgroundColors, signedBackgroundColors } from "../lib/colors";
import { type CanvasContext, paintPixels, type Size } from "./Canvas";

const bufferCanvas = document.createElement("canvas");

export function drawMapImage(
  context: CanvasContext,
  { size, levels, winners: predictedClasses }: OutputMapPayload,
  left: number,
  top: number,
  { width, height }: Size,
): void {
  const [getBackgroundRamp, signedRamp] = [
    classBackgroundColors.value,
    signedBackgroundColors.value,
  ];
  paintPixels(
    bufferCanvas,
    { width: size, height: size },
    (node) =>
      (predictedClasses ? getBackgroundRamp(predictedClasses[node]) : signedRamp)[levels[node]],
  );
  // The outer grid nodes lie on the edges, so half of each outer pixel is cropped.
  context.drawImage(bufferCanvas, 0.5, 0.5, size - 1, size - 1, left, top, width, height);
}
