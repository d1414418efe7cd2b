/** The curve's rows as lines to draw. */
import type { NetworkSummary } from "../../api/client";
import { CURVE_COLUMNS } from "../../api/frames";

type Column = (typeof CURVE_COLUMNS)[number];
export type MetricName = `${"train" | "validation" | "test"}_${"loss" | "accuracy"}` | "penalty";

export interface SeriesPoint {
  step: number;
  value: number;
  min: number;
  max: number;
}

/** About `maxCount` points of one metric at most, ending at the current step. */
export function buildSeries(
  curve: Float64Array,
  summary: NetworkSummary,
  metric: MetricName,
  maxCount: number,
): SeriesPoint[] {
  const current = summary[metric];
  if (current === null) return [];
  const width = CURVE_COLUMNS.length;
  const index = CURVE_COLUMNS.indexOf(metric);
  const [minColumn, maxColumn] = ["min", "max"].map((end) =>
    Math.max(index, CURVE_COLUMNS.indexOf(`${metric}_${end}` as Column)),
  );
  const points: SeriesPoint[] = [];
  const stride = Math.ceil(curve.length / width / maxCount);
  for (let row = 0; row < curve.length / width; row++) {
    const getCell = (column: number) => curve[row * width + column];
    const point = {
      step: getCell(0),
      value: getCell(index),
      min: getCell(minColumn),
      max: getCell(maxColumn),
    };
    // Rows that share a pixel are merged, keeping their extremes.
    const merged = row > 0 && (row - 1) % stride > 0 ? points.pop() : undefined;
    point.min = Math.min(point.min, merged?.min ?? point.min);
    point.max = Math.max(point.max, merged?.max ?? point.max);
    points.push(point);
  }
  if (summary.step >= (points.at(-1)?.step ?? 0)) {
    points.push({ step: summary.step, value: current, min: current, max: current });
  }
  return points;
}
