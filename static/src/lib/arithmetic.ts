/** Chooses operand precision so that a displayed calculation reproduces its displayed result. */

const MAX_DIGITS = 17;

export type Format = (value: number) => string;
/** A line's result from its operands, each passed through `round`. */
export type Recompute = (round: (value: number) => number) => number;

const parseFormatted = (text: string) => Number(text.replaceAll("−", "-"));

/** The place value of the last digit of `text`; `fallback` for an integer, which may be exact. */
function getLastDigitUnit(text: string, fallback: number): number {
  const [mantissa, exponent] = text.split("e");
  const decimals = mantissa.split(".")[1]?.length ?? 0;
  if (!decimals && exponent === undefined) return fallback;
  return 10 ** (parseFormatted(exponent ?? "0") - decimals);
}

/**
 * The format of a line's operands: that of its result, with as many further digits as it takes for
 * `recompute` to give `result` to one unit of the last digit. Null if no number of digits does.
 */
export function fitFormat(
  format: (value: number, extraDigits: number) => string,
  result: number,
  recompute: Recompute,
  maxExtraDigits = MAX_DIGITS,
): Format | null {
  const formattedResult = format(result, 0);
  const tolerance = 1.001 * getLastDigitUnit(formattedResult, 1e-4 * Math.abs(result));
  for (let extraDigits = 0; extraDigits <= maxExtraDigits; extraDigits++) {
    const recomputed = recompute((value) => parseFormatted(format(value, extraDigits)));
    if (Math.abs(recomputed - parseFormatted(formattedResult)) <= tolerance)
      return (value) => format(value, extraDigits);
  }
  return null;
}

export function sumOver<T>(items: T[], getTerm: (item: T) => number): number {
  return items.reduce((total, item) => total + getTerm(item), 0);
}

/** Parenthesizes negative values, for use after an operator. */
export function parenthesizeNegative(format: Format): Format {
  return (value) => (value < 0 ? `(${format(value)})` : format(value));
}
