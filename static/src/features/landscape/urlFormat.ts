/**
 * The `landscape` URL parameter: items separated by commas, in any order. Invalid ones are ignored.
 * `1-0-1,1-0-0,x_-3_3,y_-2_2,start_-2_1.5,sgd_0.1,adam_0.05,steps_300`
 */

/** `column` 0 is the bias, and j + 1 the weight from input j. */
export type Parameter = { layer: number; unit: number; column: number };
export type Point = [number, number];
export type Ranges = [Point, Point];
export type Racer = { optimizer: string; rate: number };

export interface LandscapeSettings {
  /** Null selects the default for the network, here and in `ranges`. */
  axes: [Parameter, Parameter] | "pca" | null;
  ranges: Ranges | null;
  /** Null if there is no race. */
  start: Point | null;
  racers: Racer[];
  stepCount: number;
}

export const DEFAULT_STEP_COUNT = 100;
export const MAX_MAGNITUDE = 1e30;

export function parseLandscape(text: string, optimizers: readonly string[]): LandscapeSettings {
  const parameters: Parameter[] = [];
  const numbersByName = new Map<string, number[]>();
  for (const item of text.split(",")) {
    const [name, ...texts] = item.split("_");
    const numbers = texts.map((part) => (part ? Number(part) : Number.NaN));
    if (/^[1-9]\d*-\d+-\d+$/.test(item)) {
      const [layer, unit, column] = item.split("-").map(Number);
      parameters.push({ layer, unit, column });
    } else if (numbers.every((value) => Math.abs(value) <= MAX_MAGNITUDE)) {
      numbersByName.set(name, numbers);
    }
  }
  const getPair = (name: string) => {
    const numbers = numbersByName.get(name);
    return numbers?.length === 2 ? (numbers as Point) : null;
  };
  const [x, y, [stepCount = 0] = []] = [getPair("x"), getPair("y"), numbersByName.get("steps")];
  const parameterAxes = parameters.length === 2 ? (parameters as [Parameter, Parameter]) : null;
  return {
    axes: numbersByName.has("pca") ? "pca" : parameterAxes,
    ranges: x && y && x[0] < x[1] && y[0] < y[1] ? [x, y] : null,
    start: getPair("start"),
    racers: [...numbersByName].flatMap(([optimizer, [rate]]) =>
      optimizers.includes(optimizer) && rate >= 0 ? [{ optimizer, rate }] : [],
    ),
    stepCount: Number.isInteger(stepCount) && stepCount > 0 ? stepCount : DEFAULT_STEP_COUNT,
  };
}

export function serializeLandscape(settings: LandscapeSettings): string {
  const { axes, ranges, start, racers, stepCount } = settings;
  const join = (name: string, ...numbers: number[]) =>
    [name, ...numbers].join("_").replaceAll("+", "");
  const items = [
    ...(axes === "pca" ? [axes] : (axes ?? []).map(formatParameter)),
    ...(ranges ? [join("x", ...ranges[0]), join("y", ...ranges[1])] : []),
    ...(start ? [join("start", ...start)] : []),
    ...racers.map(({ optimizer, rate }) => join(optimizer, rate)),
    ...(stepCount === DEFAULT_STEP_COUNT ? [] : [join("steps", stepCount)]),
  ];
  return items.join() || "auto";
}

export function formatParameter({ layer, unit, column }: Parameter): string {
  return `${layer}-${unit}-${column}`;
}

/** Rounds to about a thousandth of the range, which is under a pixel and keeps the URL short. */
export function roundWithinRange(value: number, [low, high]: readonly number[]): number {
  const exponent = Math.floor(Math.log10(high - low)) - 3;
  return Number(`${Math.round(value / 10 ** exponent)}e${exponent}`);
}
