import { describe, expect, test } from "vitest";
import type { NetworkSummary } from "../src/api/client";
import {
  computeLayout,
  findUnitIndex,
  getEdgeEndpoints,
  getUnitCenter,
  interpolateEdge,
} from "../src/features/diagram/layout";
import { buildSeries } from "../src/features/output/series";

describe("diagram layout", () => {
  // Margins of 80 and 64 leave 600 px for two gaps. Controls and padding leave 400 px of height.
  const size = { width: 744, height: 490 };
  const layout = computeLayout([2, 4, 1], size, false, [0, 0]);

  test("spaces columns evenly and centres them vertically", () => {
    expect(layout.columns.map(({ x }) => x)).toEqual([80, 380, 680]);
    expect([0, 3].map((unit) => getUnitCenter(layout.columns[1], unit).y)).toEqual([134, 434]);
    expect(getUnitCenter(layout.columns[2], 0).y).toBe(284);
  });

  test("draws a layer of more than 12 units as a strip", () => {
    const { columns } = computeLayout([12, 13], size, false, [0, 0]);
    expect(columns.map(({ isStrip }) => isStrip)).toEqual([false, true]);
  });

  test("arranges a wide layer with maps as a grid, row by row", () => {
    const { columns } = computeLayout([2, 20, 1], size, false, [0, 0], { isMapped: [true, true] });
    expect([0, 1, 2].map((unit) => getUnitCenter(columns[1], unit))).toEqual([
      { x: 360, y: 104 },
      { x: 400, y: 104 },
      { x: 360, y: 144 },
    ]);
  });

  test("overflows the container instead of spacing columns below 86 px", () => {
    expect(computeLayout(Array(11).fill(2), size, false, [0, 0]).width).toBe(80 + 860 + 64);
  });

  test("clamps the unit index at a y coordinate", () => {
    expect([-50, 183, 185, 900].map((y) => findUnitIndex(layout.columns[1], y))).toEqual([
      0, 0, 1, 3,
    ]);
  });

  test("connects the facing sides of two 76 px tiles", () => {
    const edge = getEdgeEndpoints(layout, 1, 0, 0);
    expect(edge).toEqual({ from: { x: 118, y: 234 }, to: { x: 342, y: 124.5 } });
    expect(interpolateEdge(edge, 0.5)).toEqual({ x: 230, y: 179.25 });
  });
});

describe("buildSeries", () => {
  const buildRow = (step: number, loss: number, min: number, max: number) => [
    step,
    0,
    loss,
    0,
    0.5,
    0,
    0,
    min,
    0,
    max,
    ...Array(6).fill(0),
  ];
  const curve = Float64Array.from(
    [buildRow(0, 9, 9, 9), buildRow(1, 7, 6, 8), buildRow(2, 5, 4, 7), buildRow(3, 3, 2, 4)].flat(),
  );
  const network = { step: 4, train_loss: 1, test_loss: null, train_accuracy: 1 } as NetworkSummary;

  test("merges rows, keeps their extremes and appends the current value", () => {
    expect(buildSeries(curve, network, "train_loss", 2)).toEqual([
      { step: 0, value: 9, min: 9, max: 9 },
      { step: 2, value: 5, min: 4, max: 8 },
      { step: 3, value: 3, min: 2, max: 4 },
      { step: 4, value: 1, min: 1, max: 1 },
    ]);
  });

  test("omits the current value after a rewind", () => {
    const series = buildSeries(curve, { ...network, step: 1 }, "train_loss", 10);
    expect(series.map(({ step }) => step)).toEqual([0, 1, 2, 3]);
  });

  test("uses the value as both extremes of a metric that has none", () => {
    expect(buildSeries(curve, network, "train_accuracy", 10)[1]).toEqual({
      step: 1,
      value: 0.5,
      min: 0.5,
      max: 0.5,
    });
  });

  test("is empty without a test split", () => {
    expect(buildSeries(curve, network, "test_loss", 10)).toEqual([]);
  });
});
