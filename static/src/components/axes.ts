import type { ScaleLinear } from "d3-scale";
import { palette } from "../lib/theme";
import type { CanvasContext } from "./Canvas";

export type Scale = ScaleLinear<number, number>;

interface Axis {
  scale: Scale;
  ticks: number[];
  formatTick: (value: number) => string;
}

/** Draws tick labels below and left of a plot, and horizontal grid lines if `hasGrid`. */
export function drawAxes(context: CanvasContext, xAxis: Axis, yAxis: Axis, hasGrid = false): void {
  const [[left, right], [bottom]] = [xAxis.scale.range(), yAxis.scale.range()];
  context.fillStyle = palette.value.muted;
  context.strokeStyle = palette.value.line;
  context.lineWidth = 1;
  context.textAlign = "center";
  context.textBaseline = "top";
  for (const tick of xAxis.ticks)
    context.fillText(xAxis.formatTick(tick), xAxis.scale(tick), bottom + 5);
  context.textAlign = "right";
  context.textBaseline = "middle";
  context.beginPath();
  for (const tick of yAxis.ticks) {
    const y = Math.round(yAxis.scale(tick)) + 0.5;
    context.fillText(yAxis.formatTick(tick), left - 5, y);
    context.moveTo(left, y);
    context.lineTo(right, y);
  }
  if (hasGrid) context.stroke();
}

export function traceCircle(context: CanvasContext, x: number, y: number, radius: number): void {
  context.moveTo(x + radius, y);
  context.arc(x, y, radius, 0, 2 * Math.PI);
}
