import { expect, test } from "vitest";
import { fillGaps } from "../src/features/approximation/fillGaps";

test("a drawing continues level to its ends, and straight between its strokes", () => {
  expect(fillGaps([null, null, 1, null, 0, -1, null])).toEqual([1, 1, 1, 0.5, 0, -1, -1]);
});

test("an empty drawing is 0", () => {
  expect(fillGaps([null, null])).toEqual([0, 0]);
});
