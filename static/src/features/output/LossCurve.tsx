import { computed, signal } from "@preact/signals";
import { interpolateRgb } from "d3-interpolate";
import { scaleLinear } from "d3-scale";
import type { NetworkSummary } from "../../api/client";
import { CURVE_COLUMNS } from "../../api/frames";
import { traceCircle } from "../../components/axes";
import { Canvas, type CanvasContext, type DrawFunction } from "../../components/Canvas";
import { getPointerPosition } from "../../lib/events";
import { t } from "../../lib/i18n";
import { palette } from "../../lib/theme";
import { isBasic } from "../layout/visibility";
import * as serverState from "../network/serverState";
import * as viewState from "../network/viewState";
import { drawChanges, drawSchedule, drawStepMarker } from "./annotations";
import { type Chart, drawChart, type Line } from "./chart";
import { getLastCurveStep, scrubHandlers } from "./scrubbing";
import { buildSeries, type MetricName } from "./series";

export const activeMetric = computed(() => {
  const selectedMetric = viewState.curveMetric.value;
  return selectedMetric === "accuracy" && !serverState.settings.value.data.classes
    ? "loss"
    : selectedMetric;
});
const axisUnit = computed(() => (isBasic.value ? "epoch" : viewState.curveAxis.value));
const pointerX = signal<number | null>(null);

/** From the first layer's colour to the output's. */
export function getLayerColor(index: number, depth: number): string {
  return interpolateRgb(
    palette.value.comparison,
    palette.value.accent,
  )(depth > 1 ? index / (depth - 1) : 1);
}

function buildMetricLines(metric: "loss" | "accuracy", width: number): Line[] {
  const { foreground, test, validation, warning, comparison } = palette.value;
  const buildLine = (
    curve: Float64Array,
    summary: NetworkSummary,
    metricName: MetricName,
    color: string,
    dash?: number[],
  ) => ({
    points: buildSeries(curve, summary, metricName, width),
    color,
    dash,
    currentValue: summary === serverState.network.value ? summary[metricName] : null,
  });
  const buildPrimaryLine = (metricName: MetricName, color: string, dash?: number[]) =>
    buildLine(serverState.curve.value, serverState.network.value, metricName, color, dash);
  const lines = [
    buildPrimaryLine(`test_${metric}`, test),
    buildPrimaryLine(`validation_${metric}`, validation),
    buildPrimaryLine(`train_${metric}`, foreground),
  ];
  const penalty = buildPrimaryLine("penalty", warning, [4, 3]);
  if (metric === "loss" && penalty.points.some(({ value }) => value > 0)) lines.unshift(penalty);
  const compared = serverState.comparedNetwork.value;
  if (compared) {
    const buildComparedLine = (metricName: MetricName, dash?: number[]) =>
      buildLine(serverState.comparedCurve.value, compared, metricName, comparison, dash);
    lines.unshift(
      buildComparedLine(`test_${metric}`, [2, 3]),
      buildComparedLine(`train_${metric}`),
    );
  }
  return lines;
}

function buildDeltaLines(): Line[] {
  const { steps, deltas } = serverState.diagnosis.value;
  return deltas.map((sizes, layer) => ({
    points: Array.from(sizes, (value, index) => ({
      step: steps[index],
      value,
      min: value,
      max: value,
    })),
    color: getLayerColor(layer, deltas.length),
    currentValue: steps.at(-1) === serverState.network.value.step ? sizes.at(-1) : null,
  }));
}

const drawCurve: DrawFunction = (context, size) => {
  const [summary, metric] = [serverState.network.value, activeMetric.value];
  const lines = metric === "delta" ? buildDeltaLines() : buildMetricLines(metric, size.width);
  // Force a log scale after divergence, because the spike would flatten a linear plot.
  const hasDiverged = lines.some(({ points }) => (points.at(-1)?.value ?? 0) > 1e12);
  const isLog = viewState.isLogScale.value || metric === "delta" || hasDiverged;
  const chart = drawChart(
    context,
    size,
    lines,
    metric === "accuracy" ? "percent" : isLog ? "log" : "linear",
    getLastCurveStep(),
    axisUnit.value === "epoch" ? listEpochTicks(getLastCurveStep()) : null,
  );
  if (!getLastCurveStep()) drawEmptyMessage(context, chart);
  if (summary.step < summary.last_step) drawCursor(context, chart, summary.step);
  for (const line of lines) {
    context.fillStyle = line.color;
    context.beginPath();
    if (line.currentValue != null)
      traceCircle(context, chart.x(summary.step), chart.y(line.currentValue), 2.75);
    context.fill();
  }
  drawSchedule(context, chart);
  const { best_step, gradient_fault } = summary;
  // While playing, the best step is usually the newest, and the summary lags behind the curve.
  if (best_step !== null && summary.status !== "playing" && summary.last_step > 0)
    drawStepMarker(context, chart, best_step, t("best-step"), palette.value.validation);
  if (gradient_fault)
    drawStepMarker(
      context,
      chart,
      gradient_fault.step,
      t("gradient-fault-marker"),
      palette.value.warning,
    );
  drawChanges(context, chart, pointerX.value);
};

function drawEmptyMessage(context: CanvasContext, { x, top, bottom }: Chart): void {
  const [left, right] = x.range();
  if (context.measureText(t("curve-empty")).width > right - left) return;
  context.fillStyle = palette.value.card;
  context.fillRect(left + 20, (top + bottom) / 2 - 9, right - left - 20, 18);
  context.fillStyle = palette.value.muted;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillText(
    t("curve-empty"),
    (left + right) / 2 + 10,
    (top + bottom) / 2,
    right - left - 24,
  );
}

/** Round epochs with their steps. A change of the batch size makes their spacing uneven. */
function listEpochTicks(lastStep: number): Map<number, number> {
  const { step, epoch, steps_per_epoch } = serverState.network.value;
  const [rows, width] = [serverState.curve.value, CURVE_COLUMNS.length];
  const [lastRowStep = step, lastRowEpoch = epoch] = rows.subarray(-width);
  const [steps, epochs] = [[] as number[], [] as number[]];
  for (let start = 0; start < rows.length; start += width) {
    steps.push(rows[start]);
    epochs.push(rows[start + 1]);
  }
  // One more point continues the axis beyond the last epoch end.
  const lastEpoch =
    lastRowEpoch + Math.max(1, (Math.max(lastStep, 10) - lastRowStep) / steps_per_epoch);
  const toStep = scaleLinear(
    [...epochs, lastEpoch],
    [...steps, lastRowStep + (lastEpoch - lastRowEpoch) * steps_per_epoch],
  );
  return new Map(
    toStep
      .ticks(4)
      .filter(Number.isInteger)
      .map((tick) => [toStep(tick), tick]),
  );
}

/** Marks `step`, and fades the later part of the curve. */
function drawCursor(context: CanvasContext, { x, top, bottom }: Chart, step: number): void {
  context.fillStyle = palette.value.card;
  context.globalAlpha = 0.55;
  context.fillRect(x(step), top - 2, x.range()[1] - x(step) + 2, bottom - top + 4);
  context.globalAlpha = 1;
  context.fillStyle = palette.value.accent;
  context.fillRect(x(step) - 1, top - 4, 2, bottom - top + 6);
  context.beginPath();
  traceCircle(context, x(step), top - 4, 4.5);
  context.fill();
}

export function LossCurve() {
  const unit = axisUnit.value;
  return (
    <div class="curve-frame">
      <Scrubber />
      {isBasic.value ? (
        <span class="axis-unit">{t("axis-epoch")}</span>
      ) : (
        <button
          type="button"
          class="axis-unit"
          title={t(`axis-switch-from-${unit}`)}
          onClick={() => {
            viewState.curveAxis.value = unit === "step" ? "epoch" : "step";
          }}
        >
          {t(`axis-${unit}`)}
        </button>
      )}
    </div>
  );
}

function Scrubber() {
  const { step, first_step, last_step } = serverState.network.value;
  return (
    <div
      class="plot scrubber"
      role="slider"
      tabIndex={0}
      aria-label={t("curve-description")}
      aria-valuemin={first_step}
      aria-valuemax={last_step}
      aria-valuenow={step}
      {...scrubHandlers}
      onMouseMove={(event) => {
        pointerX.value = getPointerPosition(event).x;
      }}
      onMouseLeave={() => {
        pointerX.value = null;
      }}
    >
      <Canvas id="loss-curve" draw={drawCurve} aria-hidden />
    </div>
  );
}
