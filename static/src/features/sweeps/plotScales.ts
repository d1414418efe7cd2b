/** The axes of the plots against a setting. */
import { HYPERPARAMETERS, type Hyperparameter, type HyperparameterValue } from "./hyperparameters";

function isEvenlySpaced(values: HyperparameterValue[]): boolean {
  const steps = values
    .slice(1)
    .map((value, index) => Number(value ?? Infinity) - Number(values[index]));
  return steps.length > 2 && steps.every((step) => Math.abs(step / steps[0] - 1) < 1e-6);
}

/**
 * The position of each of the sorted `values`, from 0 to 1. A value with no position on the scale,
 * such as 0 on a logarithmic one or null, is set apart at its end.
 */
export function computePositions(setting: Hyperparameter, values: HyperparameterValue[]): number[] {
  const { scale } = HYPERPARAMETERS[setting];
  if (scale === "category" || values.length === 1)
    return values.map((_, index) => (index + 0.5) / values.length);
  const transform = {
    log: Math.log,
    linear: (value: number) => value,
    decay: (value: number) => -Math.log(1 - value),
  }[isEvenlySpaced(values) ? "linear" : scale];
  const coordinates = values.map((value) => (value === null ? Infinity : transform(+value)));
  const finite = coordinates.filter(Number.isFinite);
  const [low, high] = finite.length ? [Math.min(...finite), Math.max(...finite)] : [0, 0];
  const gap = (high - low) / Math.min(finite.length - 1, 6) || 1;
  const placed = coordinates.map((value) => Math.min(Math.max(value, low - gap), high + gap));
  const span = Math.max(...placed) - placed[0] || 1;
  return placed.map((value) => 0.04 + (0.92 * (value - placed[0])) / span);
}

/** The indices of the labels to show, so that none overlap. The last has priority. */
export function selectLabels(centres: number[], widths: number[]): number[] {
  const isClear = (left: number, right: number) =>
    centres[right] - centres[left] >= (widths[left] + widths[right]) / 2;
  const [indices, lastIndex] = [[0], centres.length - 1];
  for (let index = 1; index < lastIndex; index++)
    if (isClear(indices[indices.length - 1], index) && isClear(index, lastIndex))
      indices.push(index);
  return lastIndex && isClear(0, lastIndex) ? [...indices, lastIndex] : indices;
}

const MAX_DECADES = 6;

/** A logarithmic axis. Values above `ceiling`, such as of a run about to diverge, do not extend it. */
export function computeLogAxis(values: number[], ceiling: number) {
  const positives = values.filter((value) => value > 0).map((value) => Math.min(value, ceiling));
  const top = Math.log10(Math.max(...positives, 0) || 1);
  const bottom = Math.max(Math.log10(Math.min(...positives, 10 ** top)), top - MAX_DECADES);
  const margin = Math.max(0.06 * (top - bottom), (0.7 - top + bottom) / 2);
  const [low, high] = [bottom - margin, top + margin];
  const mantissas = high - low > 4 ? [1] : high - low > 2.2 ? [1, 3] : [1, 2, 5];
  const ticks = [];
  for (let exponent = Math.floor(low); exponent <= high; exponent++)
    ticks.push(...mantissas.map((mantissa) => Number(`${mantissa}e${exponent}`)));
  const getFraction = (value: number) => (Math.log10(value) - low) / (high - low);
  return {
    ticks: ticks.filter((tick) => getFraction(tick) >= 0 && getFraction(tick) <= 1),
    /** From 0 at the bottom to 1 at the top, clamped. */
    getHeight: (value: number) => Math.min(Math.max(getFraction(value), 0), 1),
  };
}
