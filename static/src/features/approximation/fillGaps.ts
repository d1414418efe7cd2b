/** Interpolates between known values, and continues the first and the last to the ends. */
export function fillGaps(values: (number | null)[]): number[] {
  const known = values.flatMap((value, index) => (value === null ? [] : [{ index, value }]));
  return values.map((value, index) => {
    if (value !== null) return value;
    const left = known.findLast((point) => point.index < index);
    const right = known.find((point) => point.index > index);
    if (!left || !right) return (left ?? right)?.value ?? 0;
    const fraction = (index - left.index) / (right.index - left.index);
    return left.value + fraction * (right.value - left.value);
  });
}
