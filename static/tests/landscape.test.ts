import { expect, test } from "vitest";
import { computeContours, estimateCurvature } from "../src/features/landscape/surface";
import { parseLandscape, serializeLandscape } from "../src/features/landscape/urlFormat";

const OPTIMIZERS = ["sgd", "adam"];

function buildGrid(getRisk: (x: number, y: number) => number | null) {
  const indices = [...Array(41).keys()];
  const risk = indices.map((i) => indices.map((j) => getRisk(i / 10 - 2, j / 5 - 3)));
  return {
    risk,
    ranges: [
      [-2, 2],
      [-3, 5],
    ],
  };
}

test("the URL parameter round-trips", () => {
  const text = "1-0-1,2-3-0,x_-3_1e21,y_1e-7_2,start_-2_1.5,adam_0.05,sgd_0,steps_300";
  const settings = parseLandscape(text, OPTIMIZERS);
  expect(settings.axes?.[1]).toEqual({ layer: 2, unit: 3, column: 0 });
  expect(settings.start).toEqual([-2, 1.5]);
  expect(serializeLandscape(settings)).toBe(text);
});

test("invalid items of the URL parameter are ignored", () => {
  const text = "1-0-1,0-0-0,x_2_1,y_0_1,start_1_,sgd_-1,adam_x,lion_1,steps_1.5";
  expect(serializeLandscape(parseLandscape(text, OPTIMIZERS))).toBe("auto");
});

test("a contour of a bowl is a circle around its minimum", () => {
  const contours = computeContours(buildGrid((x, y) => (x - 0.5) ** 2 + (y - 1) ** 2));
  const radii = (contours?.bands[2].at(-1) ?? []).map(([x, y]) => Math.hypot(x - 0.5, y - 1));
  expect(radii.length).toBeGreaterThan(20);
  expect(Math.max(...radii) - Math.min(...radii)).toBeLessThan(0.02);
});

test("a grid that overflows everywhere has no contours", () => {
  expect(computeContours(buildGrid(() => null))).toBeNull();
});

test("the curvature of a quadratic is its Hessian's largest eigenvalue", () => {
  // The Hessian [[4, 2], [2, 1]] has the eigenvalues 5 and 0.
  expect(estimateCurvature(buildGrid((x, y) => (2 * x + y) ** 2 / 2))).toBeCloseTo(5);
});
