import { expect, test } from "vitest";
import { type Region, runOperations } from "../src/lib/graphExecutor";

const createRegion = (offset: number, rowCount: number, columnCount: number): Region => [
  offset,
  rowCount,
  columnCount,
  columnCount,
  1,
];

/** The output follows `values` in the memory, and starts as NaN. */
function runPrimitive(
  primitive: string,
  values: number[],
  [rowCount, columnCount]: number[],
  ...inputs: Region[]
) {
  const memory = Float64Array.from([...values, ...Array(rowCount * columnCount).fill(Number.NaN)]);
  const output = createRegion(values.length, rowCount, columnCount);
  runOperations([{ primitive, regions: [output, ...inputs] }], memory);
  return [...memory.subarray(values.length)];
}

test.each([
  ["add", [3, 4, 8]],
  ["subtract", [-1, 0, 4]],
  ["multiply", [2, 4, 12]],
  ["divide", [0.5, 1, 3]],
  ["maximum", [2, 2, 6]],
  ["greater", [0, 0, 1]],
  ["equal", [0, 1, 0]],
])("%s broadcasts a scalar", (primitive, expected) => {
  expect(
    runPrimitive(primitive, [1, 2, 6, 2], [1, 3], createRegion(0, 1, 3), [3, 1, 3, 0, 0]),
  ).toEqual(expected);
});

test.each([
  ["copy", 3, 3],
  ["negative", 3, -3],
  ["absolute", -3, 3],
  ["sign", -3, -1],
  ["sqrt", 9, 3],
  ["exp", Math.LN2, 2],
  ["expm1", Math.LN2, 1],
  ["log", 2, Math.LN2],
  ["log1p", 1, Math.LN2],
  ["sin", Math.PI / 6, 0.5],
  ["cos", Math.PI / 3, 0.5],
  ["tanh", Math.LN2, 0.6],
  ["tanh", 1e300, 1],
  ["tanh", -1e300, -1],
])("%s(%d) is %d", (primitive, x, expected) => {
  expect(runPrimitive(primitive, [x], [1, 1], createRegion(0, 1, 1))[0]).toBeCloseTo(expected, 14);
});

test.each(["matmul", "large_matmul"])("%s multiplies a matrix by its transpose", (primitive) => {
  expect(
    runPrimitive(primitive, [1, 2, 3, 4, 5, 6], [2, 2], createRegion(0, 2, 3), [0, 3, 2, 1, 3]),
  ).toEqual([14, 32, 32, 77]);
});

test.each([
  ["column_sum", [9, -12]],
  ["column_max", [5, -2]],
])("%s reduces each column", (primitive, expected) => {
  expect(runPrimitive(primitive, [1, -2, 5, -4, 3, -6], [1, 2], createRegion(0, 3, 2))).toEqual(
    expected,
  );
});

test("rejects an unknown primitive", () => {
  expect(() => runPrimitive("take", [1], [1, 1], createRegion(0, 1, 1))).toThrow('"take"');
});
