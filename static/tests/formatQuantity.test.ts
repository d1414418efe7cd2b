import { expect, test } from "vitest";
import { formatQuantity } from "../src/features/tables/formatQuantity";

test.each([
  [1_629_000, "1,629,000"],
  [-1_629_350.4, "−1,629,350"],
  [2019, "2019"],
  [3.25, "3.250"],
  [0.00025, "0.00025"],
  [1e20, "1.00e20"],
  [Number.NaN, "–"],
  [null, "–"],
])("%s reads as %s", (value, expected) => {
  expect(formatQuantity(value)).toBe(expected);
});
