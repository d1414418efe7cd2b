import type { Interval, PointsPayload } from "../../api/frames";
import { traceCircle } from "../../components/axes";
import { Canvas, type DrawFunction, type Size } from "../../components/Canvas";
import * as plane from "../../components/plane";
import { getPointerPosition } from "../../lib/events";
import { t } from "../../lib/i18n";
import { getElementSize } from "../../lib/scale";
import { palette } from "../../lib/theme";
import { openMicroscope } from "../microscope/navigation";
import { displayedSampleIndex, framePayload, points } from "../network/serverState";
import { selectSample } from "../network/viewState";
import { formatQuantity } from "../tables/formatQuantity";
import { SplitFooter } from "./SplitFooter";

function createRegressionPlane(size: Size): plane.Plane {
  const [low, high] = points.value.value_range;
  const valueRange: Interval = [low - 0.06 * (high - low), high + 0.06 * (high - low)];
  return plane.createPlane(size, {
    x_range: valueRange,
    y_range: valueRange,
    axisNames: [t("actual"), t("predicted")],
  });
}

function buildPoints(): PointsPayload {
  const { targets = [], predictions = [] } = framePayload.value.results ?? {};
  const positions = Float64Array.from(
    [...targets].flatMap((value, index) => [value, predictions[index]]),
  );
  return { ...points.value, positions, train_count: targets.length };
}

const drawRegression: DrawFunction = (context, size) => {
  const [dataPlane, plotPoints, { accent, muted, zero, foreground }] = [
    createRegressionPlane(size),
    buildPoints(),
    palette.value,
  ];
  plane.drawPlaneAxes(context, dataPlane);
  plane.clipToPlane(context, dataPlane);
  context.fillStyle = zero;
  context.fill();
  context.beginPath();
  context.moveTo(dataPlane.left, dataPlane.top + dataPlane.side);
  context.lineTo(dataPlane.left + dataPlane.side, dataPlane.top);
  context.strokeStyle = muted;
  context.stroke();
  context.fillStyle = accent;
  context.globalAlpha = plotPoints.train_count > 300 ? 0.35 : 0.6;
  for (let index = 0; index < plotPoints.train_count; index++) {
    context.beginPath();
    traceCircle(
      context,
      ...plane.getPointPosition(dataPlane, plotPoints, index),
      Math.min(4, plane.getPointRadius(dataPlane, plotPoints)),
    );
    context.fill();
  }
  context.globalAlpha = 1;
  const selectedIndex =
    (displayedSampleIndex.value ?? -1) - (framePayload.value.results?.first_sample ?? 0);
  if (selectedIndex >= 0 && selectedIndex < plotPoints.train_count)
    plane.drawRing(
      context,
      plane.getPointPosition(dataPlane, plotPoints, selectedIndex),
      7,
      foreground,
    );
};

function selectNearestSample(event: MouseEvent) {
  const { x, y } = getPointerPosition(event);
  const dataPlane = createRegressionPlane(getElementSize(event.currentTarget));
  selectSample(
    (framePayload.value.results?.first_sample ?? 0) +
      plane.findNearestTrainingPoint(dataPlane, buildPoints(), x, y),
  );
  openMicroscope();
}

export function RegressionPlot() {
  const { mean_absolute_error: error, sample_count: count = 0 } = framePayload.value.results ?? {};
  return (
    <>
      <div class="plot">
        <Canvas
          id="predicted"
          class="clickable"
          draw={drawRegression}
          role="img"
          aria-label={t("predicted-description")}
          onClick={selectNearestSample}
        />
      </div>
      <SplitFooter>{t("mean-error", { error: formatQuantity(error, 3), count })}</SplitFooter>
    </>
  );
}
