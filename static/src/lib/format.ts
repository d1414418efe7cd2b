const integerFormat = new Intl.NumberFormat("en");
const compactFormat = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 3,
});

export const formatCount = (value: number) => integerFormat.format(value);
export const formatCompactCount = (value: number) => compactFormat.format(value);

/** `digits` significant digits, with an exponent once plain decimals would be longer. */
export function formatNumber(value: number | null | undefined, digits = 4): string {
  if (value == null) return "–";
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "–" : value > 0 ? "∞" : "−∞";
  if (value === 0) return "0";
  const magnitude = Math.abs(value);
  const isFixedPoint =
    magnitude >= (digits > 4 ? 1e-4 : digits > 2 ? 1e-3 : 1e-2) && magnitude < 10 ** (digits + 1);
  const rounded = Number(value.toPrecision(digits));
  const text = isFixedPoint
    ? magnitude >= 10 ** (digits - 1)
      ? value.toFixed(0)
      : rounded.toPrecision(digits)
    : value.toExponential(Math.max(0, digits - 2)).replace("e+", "e");
  return text.replaceAll("-", "−");
}

/** Like `formatNumber`, with fewer `digits` if the text would exceed `maxLength` characters. */
export function formatToLength(value: number, digits: number, maxLength: number): string {
  const text = formatNumber(value, digits);
  return text.length > maxLength && digits > 2
    ? formatToLength(value, digits - 1, maxLength)
    : text;
}

/** Like `formatNumber`, without trailing zeros: for settings and axes. */
export function formatTrimmed(value: number, digits = 6): string {
  return formatNumber(value, digits).replace(/(?:\.0*|(\.\d*?[1-9])0*)(?=e|$)/, "$1");
}

/** `decimals` decimal places, or an exponent for very small and very large values. */
export function formatFixed(value: number, decimals: number, extraDigits = 0): string {
  const magnitude = Math.abs(value);
  if (!Number.isFinite(value) || (Number.isInteger(value) && magnitude < 1e6))
    return formatTrimmed(value, 7);
  const isFixedPoint = magnitude >= 10 ** -Math.max(decimals - 2, 2) && magnitude < 1e6;
  const text = isFixedPoint
    ? value.toFixed(decimals + extraDigits)
    : value.toExponential(Math.ceil(decimals / 3) + extraDigits);
  return text.replace("e+", "e").replaceAll("-", "−");
}

/** One format for all of `values`: whole numbers, decimals or exponents, chosen by the largest. */
export function chooseCommonFormat(
  values: number[],
  decimals: number,
  extraDigits = 0,
): (value: number) => string {
  const finiteValues = values.filter(Number.isFinite);
  const magnitude = Math.max(0, ...finiteValues.map(Math.abs));
  if (magnitude < 1e6 && finiteValues.every(Number.isInteger))
    return (value) => formatTrimmed(value, 7);
  const isFixedPoint = magnitude >= 10 ** -Math.max(decimals - 2, 2) && magnitude < 1e6;
  return (value) => {
    if (!Number.isFinite(value)) return formatNumber(value);
    const text = isFixedPoint
      ? value.toFixed(decimals + extraDigits)
      : value.toExponential(Math.ceil(decimals / 3) + extraDigits);
    return text.replace("e+", "e").replaceAll("-", "−");
  };
}

/** 10 to the `exponent`, for a logarithmic axis. */
export function formatPowerOfTen(exponent: number): string {
  return Math.abs(exponent) > 3 ? `1e${exponent}`.replace("-", "−") : formatTrimmed(10 ** exponent);
}

/** "x12" → "x₁₂" */
export function subscriptDigits(name: string): string {
  return name.replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[+digit]);
}

export function formatPercent(fraction: number | null): string {
  return fraction == null ? "–" : `${(100 * fraction).toFixed(1)}%`;
}

/** A score from 0 to 1, rounded as in the gradebook. */
export const formatScore = (score: number) => `${Number((100 * score).toFixed(2))}%`;
