/** Evaluates a forward graph over a square grid on the data's plane. */
import type { ForwardGraphPayload, PointsPayload } from "../../api/frames";
import { estimateSeconds, runOperations } from "../../lib/graphExecutor";

type Plane = Pick<PointsPayload, "x_range" | "y_range" | "axes">;

// Each size is 2ⁿ + 1, so that a neuron's small map is a strided view of the large one.
const [STILL_SIZE, ANIMATION_SIZE, MIN_SIZE] = [129, 65, 33];
const [STILL_BUDGET_SECONDS, ANIMATION_BUDGET_SECONDS] = [0.03, 0.004];

export function chooseGridSize(graph: ForwardGraphPayload, isAnimating: boolean): number {
  const secondsPerNode = estimateSeconds(graph.operations) / graph.chunk_size;
  const sizes = isAnimating ? [ANIMATION_SIZE] : [STILL_SIZE, ANIMATION_SIZE];
  const budget = isAnimating ? ANIMATION_BUDGET_SECONDS : STILL_BUDGET_SECONDS;
  return sizes.find((size) => size ** 2 * secondsPerNode <= budget) ?? MIN_SIZE;
}

/** The function gives each neuron's a, by layer and unit. Its next call overwrites the arrays. */
export function createGridEvaluator(
  graph: ForwardGraphPayload,
  widths: number[],
  plane: Plane,
  size: number,
) {
  const [nodeCount, chunkSize] = [size ** 2, graph.chunk_size];
  const columns = createGrid(plane, size);
  const memory = new Float64Array(graph.memory_size);
  memory.set(graph.constants);
  const values = widths.map((length) => Array.from({ length }, () => new Float64Array(nodeCount)));

  return function evaluateGrid(parameters: ArrayLike<number>): Float64Array[][] {
    memory.set(parameters, graph.parameters_offset);
    for (let start = 0; start < nodeCount; start += chunkSize) {
      const count = Math.min(chunkSize, nodeCount - start);
      columns.forEach((column, index) => {
        memory.set(column.subarray(start, start + count), graph.points_offset + index * chunkSize);
      });
      runOperations(graph.operations, memory);
      graph.layers.forEach(({ offset }, layer) => {
        values[layer].forEach((a, unit) => {
          const source = offset + unit * chunkSize;
          a.set(memory.subarray(source, source + count), start);
        });
      });
    }
    return values;
  };
}

/** Raw columns 0 and 1 of evenly spaced points, row by row from the top left. */
function createGrid({ x_range: [left, right], y_range: [bottom, top], axes }: Plane, size: number) {
  const [x, y] = [new Float64Array(size ** 2), new Float64Array(size ** 2)];
  for (let node = 0; node < size ** 2; node++) {
    x[node] = left + ((right - left) * (node % size)) / (size - 1);
    y[node] = top - ((top - bottom) * Math.floor(node / size)) / (size - 1);
  }
  return axes[0] === 0 ? [x, y] : [y, x];
}
