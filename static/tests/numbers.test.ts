import { describe, expect, test } from "vitest";
import { fitFormat, parenthesizeNegative, type Recompute } from "../src/lib/arithmetic";
import {
  formatFixed,
  formatNumber,
  formatPercent,
  formatPowerOfTen,
  formatTrimmed,
} from "../src/lib/format";
import { isAmbiguous, parseNumber } from "../src/lib/parseNumber";

describe("parseNumber", () => {
  test.each([
    ["0,5", 0.5],
    ["–2", -2],
    ["45%", 0.45],
    ["1½", 1.5],
    ["1×10^-3", 0.001],
    ["10⁻²", 0.01],
    ["１２。５", 12.5],
    ["1,234,567.5", 1234567.5],
    ["2pi", 2 * Math.PI],
    ["sqrt(9)/2", 1.5],
    ["1+2*3", 7],
    ["8-2-1", 5],
    ["-2^2", -4],
    ["2^3^2", 512],
  ])("parses %s", (text, expected) => {
    expect(parseNumber(text)).toBeCloseTo(expected, 12);
  });

  test.each(["", "abc", "1/0", "(1+2", "1 2", "2*"])("returns NaN for %j", (text) => {
    expect(parseNumber(text)).toBeNaN();
  });

  test.each([
    ["1,234", false, true],
    ["1.234", false, false],
    ["1.234", true, true],
    ["0,234", false, false],
  ])("isAmbiguous(%j, %s) is %s", (text, isInteger, expected) => {
    expect(isAmbiguous(text, isInteger)).toBe(expected);
  });
});

describe("formatting", () => {
  test.each([
    [0.5, "0.5000"],
    [-1.23456, "−1.235"],
    [12345.6, "12346"],
    [1234567, "1.23e6"],
    [0.00012345, "1.23e−4"],
    [0, "0"],
    [null, "–"],
    [Number.NaN, "–"],
    [-Infinity, "−∞"],
  ])("formatNumber(%s) is %s", (value, expected) => {
    expect(formatNumber(value)).toBe(expected);
  });

  test("formatTrimmed removes only fractional zeros", () => {
    expect([100, 0.25, 1e-7].map((value) => formatTrimmed(value))).toEqual(["100", "0.25", "1e−7"]);
  });

  test("formatFixed uses an exponent where decimals would hide the value", () => {
    expect([3, -0.123456, 0.0012345].map((value) => formatFixed(value, 4))).toEqual([
      "3",
      "−0.1235",
      "1.23e−3",
    ]);
  });

  test("formats percentages and powers of ten", () => {
    expect([0.1234, null].map(formatPercent)).toEqual(["12.3%", "–"]);
    expect([-4, -2, 3].map(formatPowerOfTen)).toEqual(["1e−4", "0.01", "1000"]);
  });
});

describe("fitFormat", () => {
  const format = (value: number, extraDigits: number) => value.toFixed(2 + extraDigits);

  test("adds no digit if the rounded operands reproduce the result", () => {
    expect(fitFormat(format, 2 / 3, (round) => round(1 / 3) + round(1 / 3))?.(1 / 3)).toBe("0.33");
  });

  test("adds the fewest digits that reproduce the result", () => {
    // 0.333 × 300 = 99.90 and 0.3333 × 300 = 99.99; only the second is within 0.01 of 100.
    const recompute: Recompute = (round) => round(1 / 3) * 300;
    expect(fitFormat(format, 100, recompute)?.(1 / 3)).toBe("0.3333");
    expect(fitFormat(format, 100, recompute, 1)).toBeNull();
  });

  test("parenthesizes negative operands", () => {
    expect([-2, 2].map(parenthesizeNegative(String))).toEqual(["(-2)", "2"]);
  });
});
