/** Runs a static graph: primitive operations on regions of one flat array, the memory. */

export type Memory = Float32Array | Float64Array;

/** A matrix in the memory. Strides count items, and a stride of 0 broadcasts. */
export type Region = [
  offset: number,
  rowCount: number,
  columnCount: number,
  rowStride: number,
  columnStride: number,
];

/** `regions` are the output and then the inputs. */
export interface Operation {
  primitive: string;
  regions: Region[];
}

/** Sets `m[o]`, stepping by `os` up to `end`, from `m[a]` and `m[b]`, stepping by `as` and `bs`. */
type RowKernel = (
  m: Memory,
  o: number,
  os: number,
  end: number,
  a: number,
  as: number,
  b: number,
  bs: number,
) => void;

// Each primitive has its own loop, because a shared loop's callback would not be inlined.
const ROW_KERNELS: Record<string, RowKernel> = {
  add(m, o, os, end, a, as, b, bs) {
    for (; o < end; o += os, a += as, b += bs) m[o] = m[a] + m[b];
  },
  subtract(m, o, os, end, a, as, b, bs) {
    for (; o < end; o += os, a += as, b += bs) m[o] = m[a] - m[b];
  },
  multiply(m, o, os, end, a, as, b, bs) {
    for (; o < end; o += os, a += as, b += bs) m[o] = m[a] * m[b];
  },
  divide(m, o, os, end, a, as, b, bs) {
    for (; o < end; o += os, a += as, b += bs) m[o] = m[a] / m[b];
  },
  maximum(m, o, os, end, a, as, b, bs) {
    for (; o < end; o += os, a += as, b += bs) m[o] = Math.max(m[a], m[b]);
  },
  greater(m, o, os, end, a, as, b, bs) {
    for (; o < end; o += os, a += as, b += bs) m[o] = m[a] > m[b] ? 1 : 0;
  },
  equal(m, o, os, end, a, as, b, bs) {
    for (; o < end; o += os, a += as, b += bs) m[o] = m[a] === m[b] ? 1 : 0;
  },
  copy(m, o, os, end, a, as) {
    for (; o < end; o += os, a += as) m[o] = m[a];
  },
  negative(m, o, os, end, a, as) {
    for (; o < end; o += os, a += as) m[o] = -m[a];
  },
  absolute(m, o, os, end, a, as) {
    for (; o < end; o += os, a += as) m[o] = Math.abs(m[a]);
  },
  sign(m, o, os, end, a, as) {
    for (; o < end; o += os, a += as) m[o] = Math.sign(m[a]);
  },
  sqrt(m, o, os, end, a, as) {
    for (; o < end; o += os, a += as) m[o] = Math.sqrt(m[a]);
  },
  exp(m, o, os, end, a, as) {
    for (; o < end; o += os, a += as) m[o] = Math.exp(m[a]);
  },
  expm1(m, o, os, end, a, as) {
    for (; o < end; o += os, a += as) m[o] = Math.expm1(m[a]);
  },
  log(m, o, os, end, a, as) {
    for (; o < end; o += os, a += as) m[o] = Math.log(m[a]);
  },
  log1p(m, o, os, end, a, as) {
    for (; o < end; o += os, a += as) m[o] = Math.log1p(m[a]);
  },
  sin(m, o, os, end, a, as) {
    for (; o < end; o += os, a += as) m[o] = Math.sin(m[a]);
  },
  cos(m, o, os, end, a, as) {
    for (; o < end; o += os, a += as) m[o] = Math.cos(m[a]);
  },
  tanh(m, o, os, end, a, as) {
    for (; o < end; o += os, a += as) m[o] = computeTanh(m[a]);
  },
};

/** Faster than Math.tanh, which is needed only near 0, where the exponential form cancels. */
function computeTanh(x: number): number {
  return Math.abs(x) < 0.1 ? Math.tanh(x) : 1 - 2 / (Math.exp(2 * x) + 1);
}

export function runOperations(operations: Operation[], memory: Memory): void {
  for (const operation of operations) bindOperation(operation)(memory);
}

export function bindOperation({ primitive, regions }: Operation): (memory: Memory) => void {
  const [output, left, right = left] = regions;
  if (Object.hasOwn(ROW_KERNELS, primitive)) {
    const kernel = ROW_KERNELS[primitive];
    return (memory) => applyElementwise(kernel, memory, output, left, right);
  }
  switch (primitive) {
    case "matmul":
    case "large_matmul":
      return (memory) => multiplyMatrices(memory, output, left, right);
    case "column_sum":
      return (memory) => reduceColumns(ROW_KERNELS.add, memory, output, left);
    case "column_max":
      return (memory) => reduceColumns(ROW_KERNELS.maximum, memory, output, left);
    case "column_argmax":
      return (memory) => findColumnMaxima(memory, output, left);
    case "row_sum":
      return (memory) => sumRows(memory, output, left);
  }
  throw new Error(`Unknown primitive "${primitive}".`);
}

function applyElementwise(
  kernel: RowKernel,
  memory: Memory,
  output: Region,
  left: Region,
  right: Region,
): void {
  const stride = output[4] || 1; // A single column may have a stride of 0.
  for (let row = 0; row < output[1]; row++) {
    const start = output[0] + row * output[3];
    const a = left[0] + row * left[3];
    const b = right[0] + row * right[3];
    kernel(memory, start, stride, start + output[2] * stride, a, left[4], b, right[4]);
  }
}

function reduceColumns(kernel: RowKernel, memory: Memory, output: Region, input: Region): void {
  const [offset, rowCount, columnCount, rowStride, columnStride] = input;
  const [start, stride] = [output[0], output[4] || 1];
  const end = start + columnCount * stride;
  ROW_KERNELS.copy(memory, start, stride, end, offset, columnStride, 0, 0);
  for (let row = 1; row < rowCount; row++)
    kernel(memory, start, stride, end, start, stride, offset + row * rowStride, columnStride);
}

/** Writes the row index of each column's first maximum. */
function findColumnMaxima(memory: Memory, output: Region, input: Region): void {
  const [offset, rowCount, columnCount, rowStride, columnStride] = input;
  for (let column = 0; column < columnCount; column++) {
    const start = offset + column * columnStride;
    let best = 0;
    for (let row = 1; row < rowCount; row++)
      if (memory[start + row * rowStride] > memory[start + best * rowStride]) best = row;
    memory[output[0] + column * output[4]] = best;
  }
}

function sumRows(memory: Memory, output: Region, input: Region): void {
  const [offset, rowCount, columnCount, rowStride, columnStride] = input;
  for (let row = 0; row < rowCount; row++) {
    let sum = 0;
    for (let column = 0; column < columnCount; column++)
      sum += memory[offset + row * rowStride + column * columnStride];
    memory[output[0] + row * output[3]] = sum;
  }
}

/** Computes blocks of 2 × 4 sums in registers. At an edge, a block repeats its last row or column. */
function multiplyMatrices(m: Memory, output: Region, left: Region, right: Region): void {
  const [offset, rowCount, columnCount, rowStride, stride] = output;
  const [leftOffset, , innerCount, leftRowStride, leftStride] = left;
  const [rightOffset, , , rightRowStride, rightStride] = right;
  for (let column = 0; column < columnCount; column += 4) {
    const c1 = Math.min(1, columnCount - 1 - column);
    const c2 = Math.min(2, columnCount - 1 - column);
    const c3 = Math.min(3, columnCount - 1 - column);
    for (let row = 0; row < rowCount; row += 2) {
      const r1 = Math.min(1, rowCount - 1 - row);
      let a = leftOffset + row * leftRowStride;
      let b = rightOffset + column * rightStride;
      // biome-ignore format: the layout of the block
      let s00 = 0, s01 = 0, s02 = 0, s03 = 0,
          s10 = 0, s11 = 0, s12 = 0, s13 = 0;
      for (let inner = 0; inner < innerCount; inner++, a += leftStride, b += rightRowStride) {
        // biome-ignore format: one line for each operand
        const a0 = m[a], a1 = m[a + r1 * leftRowStride],
              b0 = m[b], b1 = m[b + c1 * rightStride], b2 = m[b + c2 * rightStride], b3 = m[b + c3 * rightStride];
        s00 += a0 * b0;
        s01 += a0 * b1;
        s02 += a0 * b2;
        s03 += a0 * b3;
        s10 += a1 * b0;
        s11 += a1 * b1;
        s12 += a1 * b2;
        s13 += a1 * b3;
      }
      const o0 = offset + row * rowStride + column * stride;
      const o1 = o0 + r1 * rowStride;
      m[o0] = s00;
      m[o0 + c1 * stride] = s01;
      m[o0 + c2 * stride] = s02;
      m[o0 + c3 * stride] = s03;
      m[o1] = s10;
      m[o1 + c1 * stride] = s11;
      m[o1 + c2 * stride] = s12;
      m[o1 + c3 * stride] = s13;
    }
  }
}

const TRANSCENDENTALS = new Set(["exp", "expm1", "log", "log1p", "tanh", "sin", "cos"]);
const ARITHMETIC_SECONDS = 2e-9;
const TRANSCENDENTAL_SECONDS = 20e-9;

/** An estimate of the duration of `runOperations` on a laptop. */
export function estimateSeconds(operations: Operation[]): number {
  let seconds = 0;
  for (const {
    primitive,
    regions: [output, input],
  } of operations) {
    const itemCount = input[1] * input[2] * (primitive.endsWith("matmul") ? output[2] : 1);
    seconds +=
      itemCount * (TRANSCENDENTALS.has(primitive) ? TRANSCENDENTAL_SECONDS : ARITHMETIC_SECONDS);
  }
  return seconds;
}
