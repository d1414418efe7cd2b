/** What is drawn over the curve: changes of settings, the scheduled rate and notable steps. */
import { CURVE_COLUMNS } from "../../api/frames";
import type { CanvasContext } from "../../components/Canvas";
import { formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import { palette } from "../../lib/theme";
import { changes, curve, network } from "../network/serverState";
import { type Chart, drawMarker } from "./chart";

const RATE_COLUMN = CURVE_COLUMNS.indexOf("learning_rate");

/** The label is on whichever side of `x` has more room. */
function drawLabel(context: CanvasContext, chart: Chart, text: string, x: number, y: number) {
  const [left, right] = chart.x.range();
  const isRightHalf = x > (left + right) / 2;
  const label = [
    text,
    x + (isRightHalf ? -6 : 6),
    y,
    isRightHalf ? x - left - 6 : right - x,
  ] as const;
  context.textAlign = isRightHalf ? "right" : "left";
  context.textBaseline = "top";
  // An outline in the background colour keeps the label legible over the curve.
  context.strokeStyle = palette.value.card;
  context.lineWidth = 4;
  context.strokeText(...label);
  context.fillText(...label);
}

export function drawStepMarker(
  context: CanvasContext,
  chart: Chart,
  step: number,
  label: string,
  color: string,
): void {
  context.fillStyle = color;
  context.fillRect(chart.x(step) - 0.75, chart.top, 1.5, chart.bottom - chart.top);
  drawLabel(context, chart, label, chart.x(step), chart.top + 18);
}

/** The rate has its own linear scale, from 0 at the bottom to its largest value at the top. */
export function drawSchedule(context: CanvasContext, chart: Chart): void {
  const { training, step, current_learning_rate } = network.value;
  if (!training.schedule && !changes.value.some(({ changed }) => changed.schedule)) return;
  const [rows, width, steps, rates] = [curve.value, CURVE_COLUMNS.length, [0], [] as number[]];
  for (let start = width; start < rows.length; start += width) {
    steps.push(rows[start]);
    rates.push(rows[start + RATE_COLUMN]);
  }
  // While playing, the summary's rate is that of the last frame, and the curve is newer.
  const rate =
    network.value.status === "playing"
      ? (rates.at(-1) ?? current_learning_rate)
      : current_learning_rate;
  const maxRate = Math.max(rate, ...rates.filter(Number.isFinite)) || 1;
  const getY = (value: number) => chart.bottom - (value / maxRate) * (chart.bottom - chart.top);
  context.beginPath();
  rates.forEach((value, index) => {
    context.lineTo(chart.x(steps[index]), getY(value));
    context.lineTo(chart.x(steps[index + 1]), getY(value));
  });
  context.strokeStyle = context.fillStyle = palette.value.muted;
  context.lineWidth = 1.25;
  context.stroke();
  const y = Math.max(chart.top + 34, getY(rate) - 18);
  drawLabel(context, chart, `α = ${formatTrimmed(rate, 3)}`, chart.x(step), y);
}

/** Draws a marker for each change, and labels the one at `pointerX` or else the latest. */
export function drawChanges(context: CanvasContext, chart: Chart, pointerX: number | null): void {
  const visibleChanges = changes.value.filter(({ step }) => step > 0);
  for (const x of new Set(visibleChanges.map(({ step }) => Math.round(chart.x(step))))) {
    drawMarker(context, chart, chart.x.invert(x));
  }
  const change =
    visibleChanges.findLast(({ step }) => Math.abs(chart.x(step) - (pointerX ?? Number.NaN)) < 8) ??
    visibleChanges.at(-1);
  if (!change) return;
  context.fillStyle = palette.value.muted;
  const text = Object.entries(change.changed).flatMap(describeChange).join(", ");
  drawLabel(context, chart, text, chart.x(change.step), chart.top + 3);
}

function describeChange([name, value]: [string, string | number | null]): string[] {
  if (name === "weights") return [t("weights-edited", { count: Number(value) })];
  if (["optimizer", "loss", "l1_update", "schedule"].includes(name))
    return [t(`${name}-${value ?? "none"}`)];
  if (name === "activations") {
    const names = new Set(String(value).split(", "));
    return [...names].map((activation) => t(`activation-${activation}`));
  }
  if (name === "dropout") {
    const probabilities = new Set(String(value).split(", ").map(Number));
    return [`${t(name)} ${[...probabilities].join("/")}`];
  }
  if (value !== null) return [`${t(name)} ${formatTrimmed(Number(value))}`];
  if (name === "batch_size") return [`${t(name)} ${t("batch-all")}`];
  return name === "early_stopping" ? [`${t(name)} ${t("option-off")}`] : [];
}
