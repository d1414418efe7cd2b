import { expect, test } from "vitest";

// Canvas.tsx loads a font on import, and happy-dom has no FontFaceSet.
Object.assign(document, { fonts: { load: async () => [] } });
const { createScales, getLogDomain } = await import("../src/components/Plot");

test("getLogDomain encloses the positive values in at least one decade", () => {
  expect(getLogDomain([0.002, 30, null, 0, -5])).toEqual([-3, 2]);
  expect(getLogDomain([100])).toEqual([1, 2]);
  expect(getLogDomain([0])).toEqual([-16, 0]);
});

test("createScales maps the domains inside the margins, with y upward", () => {
  const { x, y } = createScales(
    { xDomain: [0, 10], yDomain: [-1, 1] },
    { width: 164, height: 132 },
  );
  expect([x(0), x(5), x(10)]).toEqual([46, 96, 146]);
  expect([y(-1), y(0), y(1)]).toEqual([110, 60, 10]);
});
