/** Drawing in the input plane: the decision map, then the data points. */
import { contours } from "d3-contour";
import { scaleLinear } from "d3-scale";
import type { Interval, OutputMapPayload, PointsPayload } from "../api/frames";
import { getClassColor, getSignedColor } from "../lib/colors";
import { formatCompactCount, formatTrimmed } from "../lib/format";
import { palette } from "../lib/theme";
import { drawAxes, type Scale, traceCircle } from "./axes";
import type { CanvasContext, Size } from "./Canvas";
import { drawMapImage } from "./mapImage";

export interface Plane {
  x: Scale;
  y: Scale;
  left: number;
  top: number;
  side: number;
  /** The width of the labels on the left. */
  margin: number;
  axisNames?: [x: string, y: string];
}

const [LEFT_MARGIN, BOTTOM_MARGIN, MARGIN, AXIS_NAME_HEIGHT] = [32, 20, 9, 16];
const formatTick = (value: number) =>
  Math.abs(value) >= 1e5 ? formatCompactCount(value) : formatTrimmed(value, 5);
const MAX_OUTLINED_CLASSES = 12;

export function createPlane(
  { width, height }: Size,
  {
    x_range,
    y_range,
    axisNames,
  }: { x_range: Interval; y_range: Interval } & Pick<Plane, "axisNames">,
): Plane {
  const maxLabelLength = Math.max(
    ...scaleLinear(y_range, y_range)
      .ticks(5)
      .map((tick) => formatTick(tick).length),
  );
  const axisNameHeight = axisNames ? AXIS_NAME_HEIGHT : 0;
  const leftMargin = axisNameHeight + Math.max(LEFT_MARGIN, 8 + 7.5 * maxLabelLength);
  const side = Math.max(
    1,
    Math.min(width - leftMargin - MARGIN, height - BOTTOM_MARGIN - axisNameHeight - MARGIN),
  );
  const left = Math.round(leftMargin + (width - leftMargin - MARGIN - side) / 2);
  const x = scaleLinear(x_range, [left, left + side]);
  return {
    x,
    y: scaleLinear(y_range, [MARGIN + side, MARGIN]),
    left,
    top: MARGIN,
    side,
    axisNames,
    margin: leftMargin,
  };
}

export function drawPlaneAxes(context: CanvasContext, plane: Plane, hasYTicks = true): void {
  const { x, y, left, top, side, margin, axisNames } = plane;
  const buildAxis = (scale: Scale) => ({
    scale,
    ticks: scale.ticks(5),
    formatTick,
  });
  drawAxes(context, buildAxis(x), hasYTicks ? buildAxis(y) : { ...buildAxis(y), ticks: [] });
  if (!axisNames) return;
  context.save();
  context.textAlign = "center";
  context.fillText(
    axisNames[0],
    left + side / 2,
    top + side + BOTTOM_MARGIN + AXIS_NAME_HEIGHT / 2,
    side,
  );
  context.translate(left - margin + AXIS_NAME_HEIGHT / 2 + 2, top + side / 2);
  context.rotate(-Math.PI / 2);
  context.fillText(axisNames[1], 0, 0, side);
  context.restore();
}

export function clipToPlane(context: CanvasContext, { left, top, side }: Plane): void {
  context.beginPath();
  context.roundRect(left, top, side, side, 8);
  context.clip();
}

export function drawMap(
  context: CanvasContext,
  plane: Plane,
  map: OutputMapPayload,
  classCount: number,
): void {
  const { size, levels, winners: predictedClasses, line } = map;
  const { left, top, side } = plane;
  drawMapImage(context, map, left, top, { width: side, height: side });
  const spacing = side / (size - 1);
  context.beginPath();
  if (line) {
    line.forEach((value, node) => {
      context.lineTo(left + node * spacing, plane.y(value));
    });
  } else if (predictedClasses && classCount <= MAX_OUTLINED_CLASSES) {
    for (let label = 1; label < classCount; label++) {
      const signedMargins = Array.from(
        levels,
        (marginRoot, node) =>
          (marginRoot + 0.25) ** 2 * (predictedClasses[node] === label ? 1 : -1),
      );
      for (const ring of contours()
        .size([size, size])
        .contour(signedMargins, 0)
        .coordinates.flat()) {
        ring.forEach(([x, y], index) => {
          context[index ? "lineTo" : "moveTo"](
            left + (x - 0.5) * spacing,
            top + (y - 0.5) * spacing,
          );
        });
      }
    }
  }
  context.strokeStyle = palette.value.foreground;
  context.globalAlpha = line ? 1 : 0.6;
  context.lineWidth = line ? 2 : 1.25;
  context.stroke();
  context.globalAlpha = 1;
}

export function getPointPosition(
  { x, y }: Plane,
  { positions }: PointsPayload,
  index: number,
): [number, number] {
  return [x(positions[2 * index]), y(positions[2 * index + 1])];
}

/** Points grow with a large plane, such as one on a projector. */
export function getPointRadius(
  { side }: Plane,
  { train_count: trainCount }: PointsPayload,
): number {
  return (
    (trainCount <= 30 ? 6 : trainCount <= 600 ? 3.4 : 2.4) * Math.max(1, Math.sqrt(side / 270))
  );
}

/** Training points are solid; test points are rings. */
export function drawPoints(
  context: CanvasContext,
  plane: Plane,
  points: PointsPayload,
  classCount: number,
  includesTestPoints: boolean,
) {
  const [low, high] = points.value_range;
  const radius = getPointRadius(plane, points);
  for (
    let index = 0;
    index < (includesTestPoints ? points.values.length : points.train_count);
    index++
  ) {
    const value = points.values[index];
    const color = classCount
      ? getClassColor(value)
      : getSignedColor(value - (low + high) / 2, (high - low) / 2);
    const isTrainingPoint = index < points.train_count;
    context.fillStyle = isTrainingPoint ? color : palette.value.card;
    context.strokeStyle = isTrainingPoint
      ? classCount
        ? palette.value.card
        : palette.value.muted
      : color;
    context.lineWidth = isTrainingPoint ? 0.9 : 1.6;
    context.beginPath();
    traceCircle(
      context,
      ...getPointPosition(plane, points, index),
      isTrainingPoint ? radius : radius - 0.6,
    );
    context.fill();
    context.stroke();
  }
}

export function drawRing(
  context: CanvasContext,
  [x, y]: [number, number],
  radius: number,
  color: string,
  width = 2,
) {
  context.strokeStyle = color;
  context.lineWidth = width;
  context.beginPath();
  traceCircle(context, x, y, radius);
  context.stroke();
}

export function findNearestTrainingPoint(
  plane: Plane,
  points: PointsPayload,
  x: number,
  y: number,
) {
  let [nearestIndex, minDistance] = [0, Number.POSITIVE_INFINITY];
  for (let index = 0; index < points.train_count; index++) {
    const [px, py] = getPointPosition(plane, points, index);
    const distance = Math.hypot(px - x, py - y);
    if (distance < minDistance) [nearestIndex, minDistance] = [index, distance];
  }
  return nearestIndex;
}
