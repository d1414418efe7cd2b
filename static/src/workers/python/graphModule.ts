/** The module that engine/graph/javascript_executor.py imports. It works in NumPy's own memory. */
import type { PyBuffer } from "pyodide/ffi";
import type { Memory } from "../../lib/graphExecutor";
import { type BoundProgram, bindProgram, runSchedule } from "../../lib/graphProgram";

export const graphModule = {
  loadProgram: (json: string) => bindProgram(JSON.parse(json)),

  /** `arrays` are the memory, the schedule, the table, the row indices and the stream. */
  runProgram(program: BoundProgram, ...arrays: PyBuffer[]): Float64Array {
    const buffers = arrays.map((array) => array.getBuffer());
    try {
      const [memory, schedule, table, rowIndices, stream] = buffers.map(({ data }) => data);
      return runSchedule(
        program,
        memory as Memory,
        schedule as Int32Array,
        table as Memory,
        rowIndices as Int32Array,
        stream as Memory,
      );
    } finally {
      for (const buffer of buffers) buffer.release();
    }
  },
};
