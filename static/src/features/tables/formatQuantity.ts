import { formatNumber } from "../../lib/format";

/** A table's value as people write it: 1,629,000 or 0.00025. A year gets no separator. */
export function formatQuantity(value: number | null | undefined, digits = 4): string {
  const magnitude = Math.abs(value ?? 0);
  const isLarge = magnitude >= 1e4 && magnitude < 1e15;
  if (value == null || !(isLarge || (magnitude >= 1e-6 && magnitude < 0.01)))
    return formatNumber(value, digits);
  const maximumSignificantDigits = Math.max(digits, Math.floor(Math.log10(magnitude)) + 1);
  return value.toLocaleString("en", { maximumSignificantDigits }).replace("-", "−");
}
