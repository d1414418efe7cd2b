/** What is derived from a grid of risks: its contours, its values in between, and its curvature. */
import { contours } from "d3-contour";
import { clamp, range } from "../../lib/math";
import type { Point } from "./urlFormat";

export interface Grid {
  risk: (number | null)[][];
  ranges: number[][];
}

export const BAND_COUNT = 16;
/** Quantiles at this power give a bowl almost evenly spaced rings, and resolve a flat valley. */
const QUANTILE_POWER = 1.8;

/** Each band is the region above one level, as rings of points in the plane's coordinates. */
export function computeContours({ risk, ranges }: Grid) {
  const size = risk.length;
  const sorted = Float64Array.from(risk.flat().filter((value) => value !== null)).sort();
  const [min, max] = [sorted.at(0), sorted.at(-1)];
  if (min === undefined || max === undefined) return null;
  // In rows of the second coordinate, as d3 expects.
  const values = range(0, size * size).map((k) => risk[k % size][Math.floor(k / size)] ?? max);
  const levels = range(1, BAND_COUNT - 1).map(
    (band) => sorted[Math.ceil((band / BAND_COUNT) ** QUANTILE_POWER * (sorted.length - 1))],
  );
  // d3 puts value i at i + 0.5.
  const toCoordinate = (position: number, axis: number) =>
    ranges[axis][0] + ((position - 0.5) / (size - 1)) * (ranges[axis][1] - ranges[axis][0]);
  const generator = contours().size([size, size]);
  const bands = levels.map((level) =>
    level > min
      ? generator
          .contour(values, level)
          .coordinates.flat()
          .map((ring) => ring.map((point) => point.map(toCoordinate)))
      : [],
  );
  return { min, max, bands };
}

/** The grid's point that is nearest to `point`, with its risk. */
export function findNearestCell({ risk, ranges }: Grid, point: Point) {
  const last = risk.length - 1;
  const indices = ranges.map(([low, high], axis) =>
    clamp(Math.round(((point[axis] - low) / (high - low)) * last), 0, last),
  );
  const coordinates = ranges.map(
    ([low, high], axis) => low + (indices[axis] / last) * (high - low),
  );
  return { coordinates, risk: risk[indices[0]][indices[1]] };
}

/** The Hessian's largest eigenvalue by central differences, at its 95th percentile on the grid. */
export function estimateCurvature({ risk, ranges }: Grid): number {
  const [dx, dy] = ranges.map(([low, high]) => (high - low) / (risk.length - 1));
  const inner = range(1, risk.length - 2);
  const eigenvalues = inner.flatMap((i) =>
    inner.map((j) => {
      const at = (di: number, dj: number) => risk[i + di][j + dj] ?? Number.NaN;
      const xx = (at(1, 0) - 2 * at(0, 0) + at(-1, 0)) / dx ** 2;
      const yy = (at(0, 1) - 2 * at(0, 0) + at(0, -1)) / dy ** 2;
      const xy = (at(1, 1) - at(1, -1) - at(-1, 1) + at(-1, -1)) / (4 * dx * dy);
      return Math.abs(xx + yy) / 2 + Math.hypot((xx - yy) / 2, xy);
    }),
  );
  const sorted = Float64Array.from(eigenvalues.filter(Number.isFinite)).sort();
  return sorted[Math.floor(0.95 * sorted.length)] ?? 0;
}

/** These take steps of about their rate, so it is a fraction of the view. */
const RATES_PER_LENGTH: Record<string, number> = {
  adagrad: 0.1,
  rmsprop: 0.008,
  adam: 0.025,
  adamw: 0.025,
};

/** A rate at which `optimizer` crosses the grid in tens of steps. SGD diverges above 2 / curvature. */
export function suggestRate(grid: Grid, optimizer: string): number {
  const length = Math.max(...grid.ranges.map(([low, high]) => high - low));
  const rate =
    optimizer in RATES_PER_LENGTH
      ? RATES_PER_LENGTH[optimizer] * length
      : (optimizer === "sgd" ? 1.6 : 0.2) / (estimateCurvature(grid) || 1);
  return Number(clamp(rate, 1e-30, 1e6).toPrecision(2));
}
