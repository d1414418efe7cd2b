/** A small decision map or fitted curve, with some of the points. */
import type { Schemas } from "../api/client";
import { getClassColor, getSignedColor } from "../lib/colors";
import { palette } from "../lib/theme";
import { traceCircle } from "./axes";
import type { CanvasContext, Size } from "./Canvas";
import { drawMapImage } from "./mapImage";

export type Thumbnail = Schemas["Thumbnail"];

const decodeBase64 = (base64: string) =>
  Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));

export function drawThumbnail(
  context: CanvasContext,
  { width, height }: Size,
  thumbnail: Thumbnail,
  points: number[][] = [],
) {
  if (thumbnail.curve) return drawCurve(context, { width, height }, thumbnail.curve, points);
  const [{ size }, levels] = [thumbnail, decodeBase64(thumbnail.levels)];
  const predictedClasses = thumbnail.winners === null ? undefined : decodeBase64(thumbnail.winners);
  drawMapImage(context, { size, levels, winners: predictedClasses }, 0, 0, { width, height });
  for (const [x, y, value] of points) {
    context.fillStyle = predictedClasses ? getClassColor(value) : getSignedColor(value - 50, 50);
    context.beginPath();
    traceCircle(
      context,
      (x / 100) * width,
      (1 - y / 100) * height,
      Math.max(1.3, width / (points.length > 8 ? 70 : 24)),
    );
    context.fill();
  }
}

/** `heights` and `points` are in percent of the thumbnail's size. */
function drawCurve(
  context: CanvasContext,
  { width, height }: Size,
  heights: number[],
  points: number[][],
) {
  context.fillStyle = palette.value.zero;
  context.fillRect(0, 0, width, height);
  context.fillStyle = palette.value.muted;
  context.beginPath();
  for (const [x, y] of points)
    traceCircle(context, (x / 100) * width, (1 - y / 100) * height, Math.max(1.1, width / 70));
  context.fill();
  context.strokeStyle = palette.value.accent;
  context.lineWidth = 1.6;
  context.lineJoin = "round";
  context.beginPath();
  for (const [index, y] of heights.entries())
    context.lineTo((index / (heights.length - 1)) * width, (1 - y / 100) * height);
  context.stroke();
}
