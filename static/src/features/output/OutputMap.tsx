/** The decision map. A click selects a sample, or adds a point to drawn data. */

import { computed, signal } from "@preact/signals";
import { isGuest } from "../../api/currentUser";
import { Canvas, type DrawFunction } from "../../components/Canvas";
import * as plane from "../../components/plane";
import { ARROW_DIRECTIONS, getPointerPosition } from "../../lib/events";
import { t } from "../../lib/i18n";
import { clamp } from "../../lib/math";
import { getElementSize } from "../../lib/scale";
import { palette } from "../../lib/theme";
import { isBasic } from "../layout/visibility";
import { openMicroscope } from "../microscope/navigation";
import { addPoint } from "../network/drawnPoints";
import { maps } from "../network/maps";
import { displayedSampleIndex, framePayload, points, settings } from "../network/serverState";
import { isPlayingSlowly } from "../network/speeds";
import {
  customSample,
  drawingClass,
  selectedStage,
  selectSample,
  showsTestPoints,
} from "../network/viewState";

/** The keyboard cursor, in twentieths of the plane's side. */
const keyboardCursor = signal<[number, number] | null>(null);
const classes = computed(() => settings.value.data.classes);
const nextBatch = computed(() => {
  const isBatchStage =
    selectedStage.value?.stage === "mean" || selectedStage.value?.stage === "batch_update";
  return isPlayingSlowly.value || isBatchStage ? framePayload.value.batch : null;
});

function getCursorPosition(
  { left, top, side }: plane.Plane,
  [x, y]: [number, number],
): [number, number] {
  return [left + (x / 20) * side, top + (y / 20) * side];
}

const drawBackground: DrawFunction = (context, size) => {
  const dataPlane = plane.createPlane(size, points.value);
  plane.clipToPlane(context, dataPlane);
  const map = maps.value.enlarged ?? maps.value.output;
  if (map) plane.drawMap(context, dataPlane, map, classes.value);
};

// Points change far less often than the map, so they have a canvas of their own.
const drawPoints: DrawFunction = (context, size) => {
  const [plotPoints, dataPlane] = [points.value, plane.createPlane(size, points.value)];
  const radius = plane.getPointRadius(dataPlane, plotPoints);
  plane.drawPlaneAxes(context, dataPlane);
  plane.drawPoints(context, dataPlane, plotPoints, classes.value, showsTestPoints.value);
  const highlightPoint = (index: number, extra: number, color: string) =>
    index < plotPoints.train_count &&
    plane.drawRing(
      context,
      plane.getPointPosition(dataPlane, plotPoints, index),
      radius + extra,
      color,
      extra / 2,
    );
  if (nextBatch.value && nextBatch.value.length < plotPoints.train_count) {
    for (const index of nextBatch.value) highlightPoint(index, 2.5, palette.value.accent);
  }
  // A newcomer has not yet met the sample that the microscope follows.
  const marksSample = !isBasic.value || selectedStage.value !== null;
  if (displayedSampleIndex.value !== null && marksSample)
    highlightPoint(displayedSampleIndex.value, 4, palette.value.foreground);
  else if (customSample.value) {
    const [x, y = customSample.value.y[0]] = plotPoints.axes.map(
      (column) => framePayload.value.point[column],
    );
    plane.drawRing(context, [dataPlane.x(x), dataPlane.y(y)], radius + 4, palette.value.foreground);
  }
  if (keyboardCursor.value)
    plane.drawRing(
      context,
      getCursorPosition(dataPlane, keyboardCursor.value),
      10,
      palette.value.accent,
    );
};

function handlePlaneClick(dataPlane: plane.Plane, x: number, y: number) {
  const isInside = [x - dataPlane.left, y - dataPlane.top].every(
    (index) => index >= 0 && index <= dataPlane.side,
  );
  if (!isInside) return;
  if (settings.value.data.kind === "drawn" && !selectedStage.value && !isGuest.value) {
    addPoint(dataPlane.x.invert(x), dataPlane.y.invert(y), drawingClass.value);
  } else {
    selectSample(plane.findNearestTrainingPoint(dataPlane, points.value, x, y));
    openMicroscope();
  }
}

const getElementPlane = (element: Element) =>
  plane.createPlane(getElementSize(element), points.value);

function onKeyDown(event: KeyboardEvent) {
  const [x, y] = keyboardCursor.value ?? [10, 10];
  const dataPlane = getElementPlane(event.currentTarget as Element);

  const direction = ARROW_DIRECTIONS[event.key];
  if (direction)
    keyboardCursor.value = [clamp(x + direction[0], 0, 20), clamp(y + direction[1], 0, 20)];
  else if (event.key === "Enter")
    handlePlaneClick(dataPlane, ...getCursorPosition(dataPlane, [x, y]));
  else return;
  event.preventDefault();
}

export function OutputMap() {
  return (
    <div class="plot">
      <Canvas id="decision-map" draw={drawBackground} aria-hidden />
      <Canvas
        class="clickable"
        draw={drawPoints}
        role="application"
        tabIndex={0}
        aria-label={t("map-description")}
        onKeyDown={onKeyDown}
        onBlur={() => {
          keyboardCursor.value = null;
        }}
        onClick={(event) => {
          const { x, y } = getPointerPosition(event);
          handlePlaneClick(getElementPlane(event.currentTarget), x, y);
        }}
      />
    </div>
  );
}
