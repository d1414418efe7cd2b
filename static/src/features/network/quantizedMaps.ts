/** Quantises neuron values over a grid, as app/jobs/frames/maps.py does for a large network. */
import type { Interval, OutputMapPayload, QuantizedMap } from "../../api/frames";
import { MAX_LEVEL } from "../../lib/colors";

const NEURON_MAP_SIZE = 33;

/** Maps 0 to level 0, 1 to MAX_LEVEL, and NaN to the middle level. */
function toLevel(fraction: number): number {
  if (fraction >= 1) return MAX_LEVEL;
  if (fraction > 0) return (fraction * MAX_LEVEL + 0.5) | 0;
  return fraction <= 0 ? 0 : MAX_LEVEL / 2;
}

function quantize(a: Float64Array, [low, high]: Interval, levels = new Uint8Array(a.length)) {
  const scale = 1 / (high - low);
  for (let node = 0; node < a.length; node++) levels[node] = toLevel((a[node] - low) * scale);
  return levels;
}

function computeSymmetricRange(a: Float64Array): Interval {
  let magnitude = 0;
  for (let node = 0; node < a.length; node++) magnitude = Math.max(magnitude, Math.abs(a[node]));
  return magnitude === 0 ? [-1, 1] : [-magnitude, magnitude];
}

export function buildNeuronMaps(
  layer: Float64Array[],
  gridSize: number,
  range: Interval | null,
): QuantizedMap {
  const stride = Math.max(2, (gridSize - 1) / (NEURON_MAP_SIZE - 1));
  const size = (gridSize - 1) / stride + 1;
  const [levels, sampled] = [new Uint8Array(layer.length * size ** 2), new Float64Array(size ** 2)];
  layer.forEach((a, unit) => {
    for (let row = 0; row < size; row++)
      for (let column = 0; column < size; column++)
        sampled[row * size + column] = a[(row * gridSize + column) * stride];
    quantize(sampled, range ?? computeSymmetricRange(sampled), levels.subarray(unit * size ** 2));
  });
  return { size, levels };
}

export function buildValueMap(a: Float64Array, size: number, range: Interval | null) {
  const value_range = range ?? computeSymmetricRange(a);
  return { size, value_range, levels: quantize(a, value_range) };
}

/** The predicted class, and the square root of its margin over the second. */
export function buildClassMap(outputs: Float64Array[], size: number): OutputMapPayload {
  const [levels, winners] = [new Uint8Array(size ** 2), new Uint8Array(size ** 2)];
  for (let node = 0; node < levels.length; node++) {
    let first = outputs[0][node];
    let second = Number.NEGATIVE_INFINITY;
    if (outputs.length === 1) {
      winners[node] = first > 0.5 ? 1 : 0;
      second = 1 - first;
    }
    for (let unit = 1; unit < outputs.length; unit++) {
      const a = outputs[unit][node];
      if (a > first) winners[node] = unit;
      second = Math.max(second, Math.min(first, a));
      first = Math.max(first, a);
    }
    levels[node] = toLevel(Math.sqrt(Math.abs(first - second)));
  }
  return { size, levels, winners };
}
