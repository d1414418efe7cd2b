/** Runs a training program: several functions, which also take rows of a table and emit results. */
import { bindOperation, type Memory, type Operation } from "./graphExecutor";

interface Streams {
  table: Memory;
  rowIndices: Int32Array;
  /** The position of the next row index. */
  cursor: number;
  stream: Memory;
  streamCursor: number;
  results: number[];
}

export type BoundProgram = ((memory: Memory, streams: Streams) => void)[][];

export function bindProgram(functions: Operation[][]): BoundProgram {
  return functions.map((operations) => operations.map(bindStreamOperation));
}

/** Calls the functions whose indices are in `schedule`, and returns the values that they emit. */
export function runSchedule(
  program: BoundProgram,
  memory: Memory,
  schedule: Int32Array,
  table: Memory,
  rowIndices: Int32Array,
  stream: Memory,
): Float64Array {
  const streams: Streams = { table, rowIndices, cursor: 0, stream, streamCursor: 0, results: [] };
  for (const index of schedule) for (const run of program[index]) run(memory, streams);
  return Float64Array.from(streams.results);
}

function bindStreamOperation(operation: Operation): BoundProgram[number][number] {
  if (operation.primitive === "take") {
    const [offset, rowCount, width, rowStride] = operation.regions[0];
    return (memory, streams) => {
      for (let row = 0; row < rowCount; row++) {
        const [target, source] = [
          offset + row * rowStride,
          streams.rowIndices[streams.cursor++] * width,
        ];
        for (let column = 0; column < width; column++)
          memory[target + column] = streams.table[source + column];
      }
    };
  }
  if (operation.primitive === "read") {
    const [offset, , count] = operation.regions[0];
    return (memory, streams) => {
      for (let index = 0; index < count; index++)
        memory[offset + index] = streams.stream[streams.streamCursor++];
    };
  }
  if (operation.primitive === "emit") {
    const [offset, , count, , stride] = operation.regions[1];
    return (memory, { results }) => {
      for (let index = 0; index < count; index++) results.push(memory[offset + index * stride]);
    };
  }
  return bindOperation(operation);
}
