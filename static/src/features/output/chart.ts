/** Lines against the step, with axes. */
import { scaleLinear } from "d3-scale";
import { drawAxes, type Scale } from "../../components/axes";
import type { CanvasContext, Size } from "../../components/Canvas";
import { formatCompactCount, formatPowerOfTen, formatTrimmed } from "../../lib/format";
import { palette } from "../../lib/theme";
import type { SeriesPoint } from "./series";

export interface Line {
  points: SeriesPoint[];
  color: string;
  dash?: number[];
  /** The value at the viewed step. */
  currentValue?: number | null;
}

export type YScaleKind = "linear" | "log" | "percent";

export interface Chart {
  x: Scale;
  y: (value: number) => number;
  top: number;
  bottom: number;
}

const [LEFT, RIGHT, TOP, BOTTOM] = [46, 10, 10, 20];
const UNIT_LABEL_WIDTH = 70;

export function createStepScale(width: number, lastStep: number): Scale {
  return scaleLinear([0, Math.max(lastStep, 10)], [LEFT, width - RIGHT]);
}

export function drawChart(
  context: CanvasContext,
  size: Size,
  lines: Line[],
  yScaleKind: YScaleKind,
  lastStep: number,
  epochsByStep: Map<number, number> | null,
): Chart {
  const bottom = size.height - BOTTOM;
  const x = createStepScale(size.width, lastStep);
  const yAxis = createYAxis(lines, yScaleKind);
  yAxis.scale.range([bottom, TOP]).clamp(true);
  const y = (value: number) =>
    yAxis.scale(yScaleKind === "log" ? Math.log10(value || 1e-300) : value);

  const ticks = [...(epochsByStep?.keys() ?? x.ticks(4).filter(Number.isInteger))];
  const formatTick = (step: number) => formatCompactCount(epochsByStep?.get(step) ?? step);
  const maxTickX = size.width - UNIT_LABEL_WIDTH;
  drawAxes(
    context,
    { scale: x, ticks: ticks.filter((step) => x(step) < maxTickX), formatTick },
    yAxis,
    true,
  );
  context.lineJoin = "round";
  for (const { points, color, dash } of lines) {
    context.fillStyle = context.strokeStyle = color;
    context.beginPath();
    for (const point of points) context.lineTo(x(point.step), y(point.max));
    for (const point of points.toReversed()) context.lineTo(x(point.step), y(point.min));
    context.globalAlpha = 0.22;
    context.fill();
    context.globalAlpha = 1;
    context.beginPath();
    for (const point of points) context.lineTo(x(point.step), y(point.value));
    context.lineWidth = 1.6;
    context.setLineDash(dash ?? []);
    context.stroke();
  }
  context.setLineDash([]);
  return { x, y, top: TOP, bottom };
}

export function drawMarker(context: CanvasContext, { x, top, bottom }: Chart, step: number) {
  context.strokeStyle = palette.value.muted;
  context.lineWidth = 1;
  context.setLineDash([2, 3]);
  context.beginPath();
  context.moveTo(Math.round(x(step)) + 0.5, top);
  context.lineTo(Math.round(x(step)) + 0.5, bottom);
  context.stroke();
  context.setLineDash([]);
}

function createYAxis(lines: Line[], yScaleKind: YScaleKind) {
  if (yScaleKind === "percent") {
    return {
      scale: scaleLinear(),
      ticks: [0, 0.5, 1],
      formatTick: (fraction: number) => `${100 * fraction}%`,
    };
  }
  const values = lines.flatMap((line) => line.points.flatMap((point) => [point.min, point.max]));
  const positive = values.filter((value) => value > 0 && Number.isFinite(value));
  const [minimum, maximum] = positive.length
    ? [Math.min(...positive), Math.max(...positive)]
    : [1, 1];
  if (yScaleKind === "linear") {
    const scale = scaleLinear()
      .domain([0, Math.min(maximum, 1e307)])
      .nice(3);
    return { scale, ticks: scale.ticks(3), formatTick: (value: number) => formatTrimmed(value, 3) };
  }
  const top = Math.ceil(Math.log10(maximum));
  const scale = scaleLinear().domain([Math.min(top - 1, Math.floor(Math.log10(minimum))), top]);
  return { scale, ticks: scale.ticks(4).filter(Number.isInteger), formatTick: formatPowerOfTen };
}
