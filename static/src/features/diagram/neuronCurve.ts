import { getMaxMagnitude } from "../../lib/colors";
import { palette } from "../../lib/theme";

/** Draws a neuron's activation over the one input, with 0 in the middle of the tile. */
export function paintCurve(canvas: HTMLCanvasElement, values: Float32Array, cssSize: number): void {
  const size = Math.round(2 * cssSize);
  Object.assign(canvas, { width: size, height: size }); // This also clears it.
  const context = canvas.getContext("2d");
  if (!context) return;
  const scale = (0.42 * size) / Math.max(1, getMaxMagnitude(values));
  const line = new Path2D();
  values.forEach((value, node) => {
    line.lineTo((node / (values.length - 1)) * size, size / 2 - scale * value);
  });
  const area = new Path2D(line);
  area.lineTo(size, size / 2);
  area.lineTo(0, size / 2);
  const fill = context.createLinearGradient(0, size / 2 - 0.5, 0, size / 2 + 0.5);
  fill.addColorStop(0, `${palette.value.positive}66`);
  fill.addColorStop(1, `${palette.value.negative}66`);
  context.fillStyle = fill;
  context.fill(area);
  context.strokeStyle = palette.value.foreground;
  context.lineWidth = 3;
  context.stroke(line);
}
