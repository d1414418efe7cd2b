/** Draws the landscape in two layers: the surface, and the paths that move over it. */
import { computed } from "@preact/signals";
import { interpolateRgb } from "d3-interpolate";
import { scaleLinear } from "d3-scale";
import { drawAxes, type Scale, traceCircle } from "../../components/axes";
import type { CanvasContext, Size } from "../../components/Canvas";
import { formatTrimmed } from "../../lib/format";
import { clamp } from "../../lib/math";
import { palette } from "../../lib/theme";
import { type LandscapeResult, result } from "./query";
import { displayedRaceStep, displayedRanges, getRacerColor, racerResults } from "./race";
import { landscapeSettings } from "./state";
import { BAND_COUNT, computeContours, type Grid } from "./surface";
import type { Ranges } from "./urlFormat";

export const MARGINS = { left: 38, right: 6, top: 4, bottom: 20 };
const ARROW_LENGTH = 38;
/** Canvases drop a line that has a much larger coordinate. */
const MAX_PIXELS = 1e6;
/** Steps closer than this many pixels get no marker. */
const MIN_MARKER_DISTANCE = 5;

type Scales = [Scale, Scale];

const contoursByRisk = new WeakMap<Grid["risk"], ReturnType<typeof computeContours>>();
/** Cached, since each change of a race gives a new result with the same grid. */
export const surfaceContours = computed(() => {
  const grid = result.value;
  if (grid && !contoursByRisk.has(grid.risk)) contoursByRisk.set(grid.risk, computeContours(grid));
  return grid && contoursByRisk.get(grid.risk);
});

/** `fraction` is 0 for the lowest band. */
export function getBandColor(fraction: number): string {
  return interpolateRgb(palette.value.positive, palette.value.zero)(0.42 + 0.58 * fraction ** 0.8);
}

export function createScales([x, y]: Ranges, { width, height }: Size): Scales {
  return [
    scaleLinear(x, [MARGINS.left, width - MARGINS.right]),
    scaleLinear(y, [height - MARGINS.bottom, MARGINS.top]),
  ];
}

/** A distant point is moved towards the canvas's origin, which keeps the direction to it. */
function toPixels([x, y]: Scales, [u, v]: number[]): [number, number] {
  const factor = Math.min(1, MAX_PIXELS / Math.hypot(x(u), y(v)));
  return [factor * x(u), factor * y(v)];
}

function clipToRanges(context: CanvasContext, [x, y]: Scales, [u, v]: number[][]): void {
  context.beginPath();
  context.roundRect(x(u[0]), y(v[1]), x(u[1]) - x(u[0]), y(v[0]) - y(v[1]), 6);
  context.clip();
}

function traceLine(context: CanvasContext, scales: Scales, points: number[][]): void {
  let wasDistant = false;
  for (const [index, point] of points.entries()) {
    const pixels = toPixels(scales, point);
    // The line between two points that `toPixels` moved would be in the wrong position.
    const isDistant = Math.hypot(...pixels) > MAX_PIXELS - 1;
    context[index && !(isDistant && wasDistant) ? "lineTo" : "moveTo"](...pixels);
    wasDistant = isDistant;
  }
}

export function drawSurface(context: CanvasContext, size: Size): void {
  const [grid, ranges] = [result.value, displayedRanges.value];
  if (!grid || !ranges) return;
  const scales = createScales(ranges, size);
  const [xAxis, yAxis] = scales.map((scale, axis) => ({
    scale,
    ticks: scale
      .ticks(axis ? size.height / 60 : size.width / 80)
      .filter((tick) => (axis ? scale(tick) > 6 : scale(tick) < size.width - 14)),
    formatTick: (tick: number) => formatTrimmed(tick, Math.abs(tick) < 1e4 ? 5 : 3),
  }));
  drawAxes(context, xAxis, yAxis);
  clipToRanges(context, scales, ranges);
  clipToRanges(context, scales, grid.ranges);
  context.fillStyle = getBandColor(0);
  context.fillRect(0, 0, size.width, size.height);
  context.strokeStyle = `${palette.value.positive}66`;
  context.lineWidth = 0.8;
  for (const [index, rings] of (surfaceContours.value?.bands ?? []).entries()) {
    context.beginPath();
    for (const ring of rings) traceLine(context, scales, ring);
    context.fillStyle = getBandColor((index + 1) / (BAND_COUNT - 1));
    context.fill("evenodd");
    context.stroke();
  }
  drawOverflow(context, scales, grid);
}

function drawOverflow(context: CanvasContext, [x, y]: Scales, { risk, ranges }: Grid): void {
  const [u, v] = ranges.map((ends) => scaleLinear([0, risk.length - 1], ends));
  const [width, height] = [x(u(1)) - x(u(0)), y(v(1)) - y(v(0))];
  context.beginPath();
  for (const [i, row] of risk.entries()) {
    for (const [j, value] of row.entries())
      if (value === null) context.rect(x(u(i - 0.5)), y(v(j - 0.5)), width, height);
  }
  context.fillStyle = palette.value.muted;
  context.fill();
}

export function drawPaths(context: CanvasContext, size: Size): void {
  const [landscape, ranges] = [result.value, displayedRanges.value];
  if (!landscape || !ranges) return;
  const scales = createScales(ranges, size);
  const { start } = landscapeSettings.value;
  clipToRanges(context, scales, ranges);
  context.lineJoin = context.lineCap = "round";
  drawTraining(context, scales, landscape, start ? 0.55 : 1);
  const racers = racerResults.value.map(({ optimizer, path }) => ({
    color: getRacerColor(optimizer),
    points: path.slice(0, displayedRaceStep.value + 1),
  }));
  for (const { color, points } of racers) drawPath(context, scales, points, color, true);
  const { position, gradient } = landscape;
  if (gradient) drawArrow(context, scales, position, gradient);
  if (start) drawMarker(context, scales, start, 7, palette.value.card, palette.value.foreground);
  drawMarker(context, scales, position, 6, palette.value.accent);
  for (const { color, points } of racers)
    if (points.length) drawMarker(context, scales, points[points.length - 1], 5, color);
}

function drawTraining(
  context: CanvasContext,
  scales: Scales,
  { path, path_steps, step, position }: LandscapeResult,
  opacity: number,
): void {
  const { foreground, card } = palette.value;
  const pastCount = path_steps.findLastIndex((pathStep) => pathStep <= step) + 1;
  context.globalAlpha = 0.35 * opacity;
  drawPath(context, scales, [position, ...path.slice(pastCount)], foreground);
  context.globalAlpha = opacity;
  drawPath(context, scales, [...path.slice(0, pastCount), position], foreground);
  drawMarker(context, scales, path[0], 3, card, foreground);
  context.globalAlpha = 1;
}

function drawPath(
  context: CanvasContext,
  scales: Scales,
  points: number[][],
  color: string,
  hasStepMarkers = false,
): void {
  context.strokeStyle = context.fillStyle = color;
  context.lineWidth = 1.8;
  context.beginPath();
  traceLine(context, scales, points);
  context.stroke();
  context.beginPath();
  const pixels = hasStepMarkers ? points.map((point) => toPixels(scales, point)) : [];
  for (const [index, [x, y]] of pixels.entries()) {
    const [previousX, previousY] = pixels[Math.max(0, index - 1)];
    if (Math.hypot(x - previousX, y - previousY) > MIN_MARKER_DISTANCE)
      traceCircle(context, x, y, 2.2);
  }
  context.fill();
}

function drawMarker(
  context: CanvasContext,
  scales: Scales,
  point: number[],
  radius: number,
  color: string,
  outlineColor = palette.value.card,
): void {
  context.beginPath();
  traceCircle(context, ...toPixels(scales, point), radius);
  context.fillStyle = color;
  context.strokeStyle = outlineColor;
  context.lineWidth = clamp(radius / 3, 1.5, 2);
  context.fill();
  context.stroke();
}

/** The direction in which a step of gradient descent would move. Its length is fixed. */
function drawArrow(context: CanvasContext, scales: Scales, point: number[], gradient: number[]) {
  const [dx, dy] = scales.map((scale, axis) => {
    const [[low, high], [first, last]] = [scale.domain(), scale.range()];
    return (-gradient[axis] * (last - first)) / (high - low);
  });
  if (!dx && !dy) return;
  context.save();
  context.translate(...toPixels(scales, point));
  context.rotate(Math.atan2(dy, dx));
  const arrow = new Path2D(`M0 0H${ARROW_LENGTH}m-7 -5l7 5l-7 5`);
  for (const [color, width] of [
    [palette.value.card, 5],
    [palette.value.accent, 2.5],
  ] as const) {
    context.strokeStyle = color;
    context.lineWidth = width;
    context.stroke(arrow);
  }
  context.restore();
}
